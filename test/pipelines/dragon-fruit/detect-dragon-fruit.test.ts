import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { imagePixels } from '../../../src/core/pixels.js';
import { add, distance, scale, unitVector } from '../../../src/geometry/vector.js';
import { detectDragonFruit } from '../../../src/index.js';
import { blank, maskOf, paintEllipse } from '../../support/synthetic.js';

const [BODY, HEAD] = [100, 200];
const size = { width: 240, height: 160 };
const boxOn = ({ x, y }, reach = 42) => ({
  x1: x - reach,
  y1: y - reach,
  x2: x + reach + 1,
  y2: y + reach + 1,
});

/** A grey photo of one fruit, with a bright spot at its head. */
function photoOf(center, angle, semiMinor = 24) {
  const photo = paintEllipse(blank(size), center, 40, semiMinor, angle, BODY);
  paintEllipse(photo, add(center, scale(unitVector(angle), 34)), 4, 4, 0, HEAD);
  return photo;
}

function levelsOf(crop, isWanted) {
  const { data, width, height, rowStride } = imagePixels('crop', crop);
  return maskOf(width, height, (x, y) => isWanted(data[y * rowStride + x]));
}

const detecting =
  (...detections) =>
  async () =>
    detections.map((d) => ({ score: 0.9, classId: 0, ...d }));
const segmenter = async (crops) =>
  crops.map((crop) => ({ mask: levelsOf(crop, (v) => v === BODY || v === HEAD) }));
const classifier = async (crops) =>
  crops.map((crop) => ({ classId: levelsOf(crop, (v) => v === HEAD).data.includes(1) ? 0 : 1, score: 0.9 }));

/** Its keypoints lie 40 px from the crop's middle, the head at `angle`. */
function pointing(angle, reach = 40) {
  const stage = async (crops) =>
    (await segmenter(crops)).map(({ mask }) => {
      const middle = { x: (mask.shape[1] - 1) / 2, y: (mask.shape[0] - 1) / 2 };
      const end = (sign) => ({ ...add(middle, scale(unitVector(angle), sign * reach)), score: 1 });
      return { mask, keypoints: { head: end(1), root: end(-1) } };
    });
  return Object.assign(stage, { cropScale: 1.4 });
}

const center = { x: 120, y: 80 };
const detector = detecting({ box: boxOn(center) });
const angleOf = ({ direction }) => Math.atan2(direction.y, direction.x);

describe("the paper's method", () => {
  it('finds head and root at any angle and place', async () => {
    const places = fc.record({ x: fc.integer({ min: 45, max: 195 }), y: fc.integer({ min: 45, max: 115 }) });
    const property = fc.asyncProperty(places, fc.integer({ min: 0, max: 359 }), async (at, degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const stages = { detector: detecting({ box: boxOn(at) }), segmenter, classifier };
      const [fruit] = (await detectDragonFruit(photoOf(at, angle), stages, { method: 'paper' })).fruit;
      expect(distance(fruit.center, at)).toBeLessThan(0.2);
      expect(distance(fruit.head, add(at, scale(unitVector(angle), 40)))).toBeLessThan(1.5);
      expect(distance(fruit.root, add(at, scale(unitVector(angle), -40)))).toBeLessThan(1.5);
      expect(distance(fruit.direction, unitVector(angle))).toBeLessThan(0.03);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it.each([
    [0, [0.6, 0.9], 160],
    [0, [0.9, 0.6], 80],
    [1, [0.6, 0.9], 80],
    [1, [0.9, 0.6], 160],
  ])('believes the more confident when both ends get class %i at %j', async (classId, scores, headX) => {
    const stages = {
      detector,
      segmenter,
      classifier: async () => scores.map((score) => ({ classId, score })),
    };
    const [fruit] = (await detectDragonFruit(photoOf(center, 0), stages, { method: 'paper' })).fruit;
    expect(Math.abs(fruit.head.x - headX)).toBeLessThan(1.5);
  });

  it("clips a patch at the photo's edge", async () => {
    const at = { x: 41, y: 80 };
    const spy = vi.fn(classifier);
    const stages = { detector: detecting({ box: boxOn(at, 40) }), segmenter, classifier: spy };
    await detectDragonFruit(photoOf(at, 0), stages, { method: 'paper' });
    const [left, right] = spy.mock.calls[0][0].map(({ width }) => width);
    expect(right).toBeGreaterThanOrEqual(41);
    expect(left).toBeLessThan(25);
  });
});

describe('the default method', () => {
  it('takes the axis of a round fruit from its appearance', async () => {
    const [fruit] = (await detectDragonFruit(photoOf(center, 0, 39), { detector, segmenter: pointing(1) }))
      .fruit;
    expect(angleOf(fruit)).toBeCloseTo(1, 2);
  });

  it("leans towards a long fruit's ellipse, and keeps the head's side", async () => {
    const stages = { detector, segmenter: pointing(3) };
    const [fruit] = (await detectDragonFruit(photoOf(center, 2.85, 18), stages)).fruit;
    expect(angleOf(fruit)).toBeGreaterThan(2.85);
    expect(angleOf(fruit)).toBeLessThan(2.95);
  });

  it('falls back on the classifier where the segmenter gives no keypoints', async () => {
    const [fruit] = (await detectDragonFruit(photoOf(center, 2), { detector, segmenter, classifier })).fruit;
    expect(angleOf(fruit)).toBeCloseTo(2, 1);
  });

  it('crops the mask to the box', async () => {
    const [{ mask }] = (await detectDragonFruit(photoOf(center, 0), { detector, segmenter: pointing(0) }))
      .fruit;
    expect(mask.shape).toEqual([85, 85]);
    expect([1, 2, 82, 83].map((x) => mask.get(42, x))).toEqual([0, 1, 1, 0]);
  });
});

describe('either method', () => {
  const photo = photoOf(center, 0);

  it('keeps a fruit without ends, and says why', async () => {
    const empty = await detectDragonFruit(blank(size), { detector, segmenter, classifier });
    expect(empty.fruit).toMatchObject([{ posture: 'side', reason: 'empty-mask', center }]);
    const [fruit] = (await detectDragonFruit(photo, { detector, segmenter: pointing(0, 0) })).fruit;
    expect(fruit).toMatchObject({ reason: 'no-axis', ellipse: {} });
    expect(fruit.head).toBeUndefined();
  });

  it('reports a fruit once, though both postures and a part of it were detected', async () => {
    const found = detecting(
      { box: boxOn(center), classId: 1, score: 0.8 },
      { box: boxOn(center), score: 0.7 },
      { box: boxOn(center, 10), score: 0.6 },
    );
    const unused = vi.fn();
    const { fruit } = await detectDragonFruit(photo, { detector: found, segmenter: unused });
    expect(fruit).toEqual([{ posture: 'front', score: 0.8, box: boxOn(center), center }]);
    expect(unused).not.toHaveBeenCalled();
  });

  it.each([
    [['DF_F', 'DF_S'], ['front']],
    [['pitaya'], ['side']],
    [['flower', 'side'], []],
  ])('reads class 0 of %j as %j', async (classes, postures) => {
    const stages = {
      detector: Object.assign(detecting({ box: boxOn(center) }), { classes }),
      segmenter,
      classifier,
    };
    expect((await detectDragonFruit(photo, stages)).fruit.map(({ posture }) => posture)).toEqual(postures);
  });

  it.each([
    [{ detector: Object.assign(detecting(), { classes: ['person', 'car'] }) }, /person, car.*side and front/],
    [{ detector: undefined }, /stages.detector/],
    [{ classifier: undefined }, /stages.classifier/],
    [{ segmenter: async () => [] }, /one answer for each of 1 crops/],
    [{ segmenter: async () => [{ mask: blank(size) }] }, /the crop's shape \[85,85\]/],
  ])('names a stage that does not fit: %#', async (stage, message) => {
    await expect(detectDragonFruit(photo, { detector, segmenter, classifier, ...stage })).rejects.toThrow(
      message,
    );
  });

  it.each([0, 1])('drops a box of class %i that the segmenter paints as a decoy', async (classId) => {
    const [real, red] = [
      { x: 60, y: 80 },
      { x: 180, y: 80 },
    ];
    const photo = paintEllipse(photoOf(real, 0), red, 30, 30, 0, 50);
    const doubting = (confidence) => async (crops) =>
      (await pointing(0)(crops)).map((answer, i) => {
        levelsOf(crops[i], (v) => v === 50).data.forEach((isRed, at) => isRed && (answer.mask.data[at] = 2));
        return { ...answer, confidenceAt: () => confidence };
      });
    const found = async (classes, confidence = 0.95) => {
      const stages = {
        detector: detecting({ box: boxOn(real), classId }, { box: boxOn(red), classId, score: 0.8 }),
        segmenter: Object.assign(doubting(confidence), { classes }),
      };
      return (await detectDragonFruit(photo, stages)).fruit.map(({ posture, box }) => [posture, box]);
    };
    expect(await found(['background', 'fruit', 'decoy'])).toEqual([
      [classId ? 'front' : 'side', boxOn(real)],
    ]);
    expect(await found(['background', 'fruit', 'decoy'], 0.7)).toHaveLength(2);
    expect(await found(['background', 'ripe', 'green'])).toHaveLength(2);
  });

  it.each([
    ['drops a box that lies across two fruit that touch', [70, 120, 170], [70, 170]],
    ['keeps three fruit in a row that overlap', [50, 120, 190], [50, 120, 190]],
  ])('%s', async (_, xs, kept) => {
    const boxes = xs.map((x) => ({
      box: boxOn({ x, y: 80 }, 48),
      classId: 1,
      score: x === 120 ? 0.95 : 0.9,
    }));
    const { fruit } = await detectDragonFruit(blank(size), { detector: detecting(...boxes), segmenter });
    expect(fruit.map((one) => one.center.x).sort((a, b) => a - b)).toEqual(kept);
  });

  it('stops once aborted', async () => {
    const signal = AbortSignal.abort(new Error('enough'));
    await expect(detectDragonFruit(photo, { detector, segmenter }, { signal })).rejects.toThrow('enough');
  });
});
