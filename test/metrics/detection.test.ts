import ndarray from 'ndarray';
import { describe, expect, test } from 'vitest';
import { createEvaluator } from '../../src/evaluate/index.js';
import { parseCoco } from '../../src/labels/index.js';
import { createDetectionAccumulator, detectionMetrics, matchObjects } from '../../src/metrics/index.js';
import references from './fixtures/detection.json';

const square = (x, side = 10) => ({ x1: x, y1: 0, x2: x + side, y2: side });
const object = (x, more = {}) => ({ box: square(x), classId: 0, ...more });
const found = (x, score = 0.9, more = {}) => ({ ...object(x), score, ...more });

/** From the files to the figures, as the command line goes. */
function scoreFiles({ truth, results }, options) {
  const labels = parseCoco(JSON.stringify(truth));
  const predictions = parseCoco(JSON.stringify(results), { truth: labels });
  const evaluator = createEvaluator('detection', labels, { resamples: 0, ...options });
  labels.photos.forEach((photo, i) => evaluator.add(photo, predictions.photos[i].shapes));
  const { detection } = evaluator.compute();
  return { ...detection, ...detection.apBySize };
}

function expectFigures(actual, expected) {
  for (const [name, value] of Object.entries(expected)) {
    if (value === null) expect(actual[name], name).toBeNull();
    else expect(actual[name], name).toBeCloseTo(value, 10);
  }
}

describe('against references', () => {
  test.each(references.coco)('equals pycocotools on $kind set %#', (set) => {
    const compare = set.kind === 'segm' ? 'mask' : 'box';
    expectFigures(scoreFiles(set, { compare, maxDetections: 100 }), set.expected);
  });

  test.each(Object.entries(references.protocols.expected))(
    'equals the definition of %s',
    (protocol, expected) => {
      expectFigures(scoreFiles(references.protocols, { protocol }), expected);
    },
  );

  test.each([
    ['coco', 0.50495],
    ['voc', 0.5],
    ['voc11', 0.54545],
    ['yolov7', 0.505],
    ['yolov7-v5', 0.75],
  ])('one of two objects gives AP by %s of %f, and the result names its protocol', (protocol, ap) => {
    const metrics = detectionMetrics([[found(0)]], [[object(0), object(50)]], { protocol });
    expect(metrics.ap50).toBeCloseTo(ap, 5);
    expect(metrics.protocol).toBe(protocol);
  });
});

test('caps nothing by default, where pycocotools keeps 100', () => {
  const places = Array.from({ length: 200 }, (_, i) => 20 * i);
  const sets = [[places.map((x) => found(x))], [places.map((x) => object(x))]];
  expect(detectionMetrics(...sets).ap).toBe(1);
  expect(detectionMetrics(...sets, { maxDetections: 100 }).ap).toBeCloseTo(0.505, 3);
});

test('matches an annotation whose id is 0', () => {
  const entry = { image_id: 0, category_id: 0, bbox: [1, 1, 5, 5] };
  const truth = {
    images: [{ id: 0, file_name: 'a.jpg', width: 9, height: 9 }],
    categories: [{ id: 0, name: 'fruit' }],
    annotations: [{ ...entry, id: 0 }],
  };
  expect(scoreFiles({ truth, results: [{ ...entry, score: 1 }] }).ap).toBe(1);
});

test("uses numpy's recall grid, whose point 35 lies just above 0.35", () => {
  const truth = Array.from({ length: 20 }, (_, i) => object(20 * i));
  const predicted = truth.slice(0, 7).map((one) => ({ ...one, score: 1 }));
  expect(detectionMetrics([predicted], [truth]).ap50).toBeCloseTo(35 / 101, 12);
});

test('gives precision and recall at the score with the best F1', () => {
  const predicted = [
    found(0, 0.9),
    found(20, 0.8),
    found(100, 0.4),
    found(120, 0.3),
    found(140, 0.25),
    found(40, 0.2),
  ];
  const { precision, recall, scoreThreshold } = detectionMetrics(
    [predicted],
    [[0, 20, 40].map((x) => object(x))],
  );
  expect([precision, recall]).toEqual([1, 2 / 3]);
  expect(scoreThreshold).toBeGreaterThan(0.4);
  expect(scoreThreshold).toBeLessThanOrEqual(0.8);
});

test.each(['coco', 'voc', 'yolov7'])(
  '%s judges nothing in ignore regions, crowds and difficult objects',
  (protocol) => {
    const truth = [
      object(0),
      { box: square(100, 50), classId: null },
      { box: square(200, 50), classId: 0, crowd: true },
      object(300, { difficult: true }),
    ];
    const predicted = [found(105), found(120), found(205), found(300), found(0, 0.5)];
    const { ap50, precision, perClass } = detectionMetrics([predicted], [truth], { protocol });
    expect(ap50).toBeGreaterThanOrEqual(0.995);
    expect([precision, perClass[0].objects]).toEqual([1, 1]);
  },
);

test('an ignore region without a mask covers its box', () => {
  const mask = ndarray(new Uint8Array(100).fill(1), [10, 10]);
  const truth = [object(0, { mask }), { box: square(103, 50), classId: null }];
  const apWith = (x) =>
    detectionMetrics([[found(x, 1, { mask }), found(0, 0.5, { mask })]], [truth], { compare: 'mask' }).ap50;
  expect([apWith(100), apWith(95)]).toEqual([1, 0.5]);
});

test('accumulators merge through JSON to the result of one call', () => {
  const predicted = [[found(0), found(70, 0.95)], [found(1, 0.4, { classId: 1 })], []];
  const truth = [[object(0)], [object(0, { classId: 1 })], [object(5)]];
  const [first, second] = [createDetectionAccumulator(), createDetectionAccumulator()];
  truth.forEach((objects, i) => (i === 0 ? first : second).update(predicted[i], objects));
  first.merge(JSON.parse(JSON.stringify(second.state())));
  expect(first.compute()).toEqual(detectionMetrics(predicted, truth));
  expect(() => createDetectionAccumulator({ protocol: 'voc' }).merge(first.state())).toThrow(/state/);
});

test('has no figures without objects', () => {
  expect(detectionMetrics([], [])).toMatchObject({ ap: null, precision: null, perClass: [] });
  expect(detectionMetrics([[found(0)]], [[]]).ap).toBeNull();
  expect(detectionMetrics([[]], [[object(0)]])).toMatchObject({ ap: 0, recall: 0 });
});

test.each([
  [[[found(0, NaN)]], [[]], {}],
  [[[{ score: 1, classId: 0 }]], [[]], {}],
  [[[]], [[null]], {}],
  [[[]], [], {}],
  [[found(0)], [object(0)], {}],
  [[[found(0)]], [[]], { compare: 'mask' }],
  [[[]], [[]], { iouThresholds: [0.7, 0.5] }],
])('refuses misuse %#', (predicted, truth, options) => {
  expect(() => detectionMetrics(predicted, truth, options)).toThrow(
    expect.objectContaining({ code: 'INVALID_ARGUMENT' }),
  );
});

test('matchObjects tells hits, false detections and misses', () => {
  const truth = [object(0), object(50), { box: square(100, 50), classId: null }];
  const predicted = [found(1, 0.5), found(0, 0.9), found(110)];
  expect(matchObjects(predicted, truth)).toEqual({
    judged: [{ predicted: predicted[1], truth: truth[0] }, { predicted: predicted[0] }],
    missed: [truth[1]],
  });
});
