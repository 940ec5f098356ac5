import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as geometry from '../../src/geometry/index.js';
import { maskNms } from '../../src/postprocess/mask-nms.js';
import { nms } from '../../src/postprocess/nms.js';
import { rotatedNms } from '../../src/postprocess/rotated-nms.js';
import { softNms } from '../../src/postprocess/soft-nms.js';
import { expectRefusal } from '../core/helpers.js';
import { grid } from '../support/grids.js';
import { noise } from '../support/synthetic.js';
import { crowd } from './candidates.js';
import torchvision from './fixtures/torchvision-nms.json';

const { boxCenter, boxFromArray, boxIoS, boxIoU, boxSize, rotatedBoxIoU } = geometry;
const ids = (detections) => detections.map(({ id }) => id);

/** A detection that every kind of NMS takes, with a tilted box and a speckled mask. */
function detection(id, xywh, score = 0.5, classId = 0) {
  const box = boxFromArray(xywh, 'xywh');
  const rotatedBox = { center: boxCenter(box), ...boxSize(box), angle: id };
  return { id, box, score, classId, rotatedBox, mask: noise(boxSize(box), id, 0.8) };
}

/** Few scores and a coarse lattice, so that ties and exact thresholds are common. */
const place = fc.integer({ min: -8, max: 8 });
const extent = fc.oneof({ arbitrary: fc.nat(10), weight: 9 }, fc.nat(40));
const anyDetections = fc
  .array(fc.tuple(fc.tuple(place, place, extent, extent), fc.nat(4), fc.nat(2)), {
    maxLength: 60,
    size: 'max',
  })
  .map((rows) => rows.map(([xywh, score, classId], id) => detection(id, xywh, (score + 1) / 5, classId)));
const anyOptions = fc.record({ iouThreshold: fc.constantFrom(0, 0.25, 0.5, 1), classAware: fc.boolean() });

/** The definition, pair by pair. */
function greedy(detections, { iouThreshold, classAware }, overlap) {
  const kept = [];
  for (const next of detections.toSorted((a, b) => b.score - a.score)) {
    const rivals = kept.filter(({ classId }) => !classAware || classId === next.classId);
    if (rivals.every((rival) => overlap(next, rival) <= iouThreshold)) kept.push(next);
  }
  return kept;
}

it("nms equals torchvision's nms and batched_nms", () => {
  const { boxes, scores, classes, cases } = torchvision;
  const detections = boxes.map((edges, id) => ({
    id,
    box: boxFromArray(edges, 'xyxy'),
    score: scores[id],
    classId: classes[id],
  }));
  for (const { iouThreshold, aware, agnostic } of cases) {
    expect(ids(nms(detections, { iouThreshold }))).toEqual(aware);
    expect(ids(nms(detections, { iouThreshold, classAware: false }))).toEqual(agnostic);
  }
});

describe('equals the definition, with ties in their given order', () => {
  const pixelsOf = ({ box, mask }) =>
    new Set(
      [...mask.data.keys()]
        .filter((at) => mask.data[at])
        .map((at) => 1000 * (box.y1 + Math.floor(at / mask.shape[1])) + box.x1 + (at % mask.shape[1])),
    );
  const pixels = new WeakMap();
  function maskIoU(...pair) {
    const [a, b] = pair.map((each) => pixels.get(each) ?? pixels.set(each, pixelsOf(each)).get(each));
    const shared = [...a].filter((pixel) => b.has(pixel)).length;
    return shared && shared / (a.size + b.size - shared);
  }

  it.each([
    ['nms', nms, 'iou', (a, b) => boxIoU(a.box, b.box)],
    ['nms by the smaller box', nms, 'ios', (a, b) => boxIoS(a.box, b.box)],
    ['rotatedNms', rotatedNms, 'iou', (a, b) => rotatedBoxIoU(a.rotatedBox, b.rotatedBox)],
    ['maskNms', maskNms, 'iou', maskIoU],
  ])('%s', (_, suppress, metric, overlap) => {
    fc.assert(
      fc.property(anyDetections, anyOptions, (detections, options) => {
        const kept = suppress(Object.freeze(detections), { ...options, metric });
        expect(ids(kept)).toEqual(ids(greedy(detections, options, overlap)));
      }),
      { numRuns: 60 },
    );
  });

  it('nms in a crowd', () => {
    const detections = crowd(1500, 1).map((each, id) => ({ ...each, id }));
    const options = { iouThreshold: 0.5, classAware: true };
    expect(ids(nms(detections))).toEqual(ids(greedy(detections, options, (a, b) => boxIoU(a.box, b.box))));
  });

  it('softNms', () => {
    fc.assert(
      fc.property(
        anyDetections,
        anyOptions,
        fc.constantFrom('gaussian', 'linear'),
        (detections, options, decay) => {
          const expected = [];
          for (let rest = detections; rest.length > 0;) {
            const best = rest.reduce((a, b) => (b.score > a.score ? b : a));
            const factor = ({ box, classId }) => {
              const iou = options.classAware && classId !== best.classId ? 0 : boxIoU(box, best.box);
              return decay === 'gaussian'
                ? Math.exp(-(iou * iou) / 0.5)
                : iou > options.iouThreshold
                  ? 1 - iou
                  : 1;
            };
            expected.push([best.id, best.score]);
            rest = rest
              .map((each) => ({ ...each, score: each.score * factor(each) }))
              .filter(({ id, score }) => id !== best.id && score >= 0.1);
          }
          expect(
            softNms(detections, { ...options, decay, minScore: 0.1 }).map(({ id, score }) => [id, score]),
          ).toEqual(expected);
        },
      ),
      { numRuns: 60 },
    );
  });
});

it('maskNms keeps crossing stalks that share a box', () => {
  const stalks = [grid('#.. .#. ..#'), grid('..# .#. #..')].map((mask, id) => ({
    ...detection(id, [0, 0, 3, 3]),
    mask,
  }));
  expect([nms(stalks), maskNms(stalks)].map(ids)).toEqual([[0], [0, 1]]);
});

describe.each([nms, softNms, rotatedNms, maskNms])('%o', (suppress) => {
  const apart = [0.2, 0.9, 0.5].map((score, id) => detection(id, [20 * id, 0, 5, 5], score));

  it('takes no detections, and keeps at most maxDetections', () => {
    expect(suppress([])).toEqual([]);
    expect(suppress(apart, { maxDetections: 2 })).toEqual([apart[1], apart[2]]);
  });

  it('names the detection or option that is wrong', () => {
    const spoiled = (fields) => [apart[0], { ...apart[1], ...fields }];
    expectRefusal(() => suppress(spoiled({ score: NaN })), /detections\[1\].score/);
    expectRefusal(() => suppress(spoiled({ classId: 'fruit' })), /detections\[1\].classId/);
    expectRefusal(
      () => suppress(spoiled({ box: { ...apart[1].box, x1: Infinity }, rotatedBox: {} })),
      /detections\[1\].(box|rotatedBox)/,
    );
    expectRefusal(() => suppress([null]), /detections\[0\]/);
    expectRefusal(() => suppress(new Float32Array(6)), /an array/);
    expectRefusal(() => suppress(apart, 0.3), /options/);
    expectRefusal(() => suppress(apart, { iouThreshold: 50 }), /from 0 to 1/);
    expectRefusal(() => suppress(new Array(2_000_001)), /at most/, 'LIMIT_EXCEEDED');
  });
});

it('maskNms refuses a mask that is not cropped to its box', () => {
  expectRefusal(() => maskNms([{ ...detection(0, [0, 0, 3, 2]), mask: grid('## ##') }]), /shape \[2,3\]/);
});
