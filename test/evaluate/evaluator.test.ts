import { describe, expect, test } from 'vitest';
import { createEvaluator, evaluatePredictions, renderReport } from '../../src/evaluate/index.js';
import { classMapShapes, dragonFruitShapes } from '../../src/labels/index.js';
import { grid } from '../support/grids.js';
import { box, points } from '../labels/support.js';

const photo = (shapes, more = {}) => ({ image: 'a.jpg', width: 300, height: 200, shapes, ...more });
const valuesOf = ({ figures }) =>
  Object.fromEntries(Object.entries(figures).map(([name, { value }]) => [name, value]));

function evaluate(task, truth, predicted, { classes = [], ...options } = {}) {
  const evaluator = createEvaluator(task, { photos: [truth], classes }, options);
  evaluator.add(truth, predicted);
  return evaluator.compute();
}

describe('dragon fruit', () => {
  const fruit = (x, posture, score, ends = []) => {
    const [head, root] = points(...ends);
    return { posture, score, box: { x1: x, y1: 0, x2: x + 20, y2: 20 }, head, root };
  };
  const labelled = [0, 30, 60].map((x) => fruit(x, 'DF_S', undefined, [x, 10, x + 20, 10]));
  const truth = photo([
    ...dragonFruitShapes([...labelled, fruit(90, 'DF_F'), fruit(120, 'DF_F')]),
    box('ignore', 200, 0, 300, 100),
  ]);
  const predicted = dragonFruitShapes([
    fruit(0, 'side', 0.9, [0, 0, 20, 20]),
    fruit(30, 'side', 0.8, [50, 10, 30, 10]),
    fruit(60, 'side', 0.7),
    fruit(90, 'side', 0.6),
    fruit(160, 'front', 0.5),
    fruit(220, 'front', 0.4),
  ]);

  test('scores boxes whatever their posture, then postures, then ends', () => {
    const evaluation = evaluate('dragon-fruit', truth, predicted);
    expect(valuesOf(evaluation)).toMatchObject({
      precision: 0.8,
      recall: 0.8,
      postureAccuracy: 0.75,
      frontRecall: 0,
      angleError: expect.closeTo((45 + 0 + 90) / 3, 9),
      headRootAccuracy: 1 / 3,
      distanceErrorOverLength: (0.5 + 1 + 1) / 3,
      errorRateBetterHalf: 2 / 3,
      errorRateWorseHalf: 1,
    });
    expect(evaluation.confusion).toEqual({
      classes: ['side', 'front', 'none'],
      counts: [
        [3, 0, 0],
        [1, 0, 1],
        [0, 1, 0],
      ],
    });
    expect(evaluation.worst[0].summary).toMatch(/^1 missed, 1 false, 1 in the wrong posture, 2 with ends/);
  });

  test('refuses labels of another crop', () => {
    expect(() => evaluate('dragon-fruit', photo([box('apple', 0, 0, 9, 9)]), [])).toThrow(
      /side and front.*apple/,
    );
  });
});

test('litchi counts a stalk in one piece, and gives each cluster one cut', () => {
  const line = (label, values, more) => ({ kind: 'line', label, points: points(...values), ...more });
  const cut = (x, y, score) => ({ kind: 'point', label: 'cut', point: { x, y }, score });
  const truth = photo([
    line('stalk', [50, 0, 50, 99], { width: 4 }),
    line('cut', [50, 20, 50, 40], { group: 0 }),
    box('cluster', 30, 100, 70, 140, { group: 0 }),
    box('ignore', 200, 0, 300, 200),
  ]);
  const branches = [
    box('branch', 50, 0, 51, 56),
    box('branch', 50, 76, 51, 100),
    box('branch', 100, 0, 101, 20),
    box('branch', 250, 0, 260, 50),
  ];
  const cuts = [cut(55, 30, 0.9), cut(50, 35, 0.2), cut(250, 10, 0.5)];
  expect(valuesOf(evaluate('litchi', truth, [...branches, ...cuts]))).toMatchObject({
    stalkRecall: 0.6,
    woodPrecision: 0.8,
    cutRecall: 1,
    cutPrecision: 0.5,
    errorRateBetterHalf: 0,
    errorRateWorseHalf: 1,
  });
});

describe('classes', () => {
  const truth = photo([box('Ripe', 0, 0, 9, 9), box('green', 20, 0, 29, 9)]);
  const classes = ['Ripe', 'green'];
  const guess = (first, second) => [box(first, 0, 0, 9, 9), box(second, 20, 0, 29, 9)];

  test.each([
    [guess('ripe', 'green'), {}],
    [guess('class_0', 'class_1'), {}],
    [guess('red', 'green'), { rename: { red: 'Ripe' } }],
    [guess('side', 'side'), { rename: { '*': 'fruit' } }],
  ])('are matched by name, number or renaming %#', (predicted, options) => {
    expect(evaluate('detection', truth, predicted, { classes, ...options }).figures.ap.value).toBe(1);
  });

  test('that the labels lack are reported, and refused if there is no other', () => {
    expect(evaluate('detection', truth, guess('ripe', 'leaf'), { classes }).notes).toEqual([
      expect.stringMatching(/lack.*leaf/),
    ]);
    expect(() => evaluate('detection', truth, guess('side', 'front'), { classes })).toThrow(
      /--rename side=Ripe/,
    );
  });

  test("of unnamed masks follow the model's numbers", () => {
    const predictedClasses = ['sky', 'leaf', 'fruit'];
    const masks = photo(classMapShapes(grid('0122')), { width: 4, height: 1 });
    const evaluation = evaluate('segmentation', masks, classMapShapes(grid('0112'), predictedClasses), {
      predictedClasses,
    });
    expect(evaluation.confusion.counts).toEqual([
      [1, 0, 0],
      [0, 1, 0],
      [0, 1, 1],
    ]);
  });
});

describe('evaluatePredictions', () => {
  const photos = Array.from({ length: 20 }, (_, i) =>
    photo([box('fruit', 0, 0, 9, 9)], { image: `${i % 2 ? 'left' : 'right'}/${i >> 1}.jpg` }),
  );
  const labels = { photos, classes: ['fruit'] };

  test('pairs by name, tells what is unpaired, and resamples photos', () => {
    const predictions = [...photos.slice(0, 15), photo([])].map((one) => ({
      ...one,
      image: `/elsewhere/${one.image}`,
    }));
    const { figures, notes, worst } = evaluatePredictions('detection', labels, predictions, {
      resamples: 200,
      worstCount: 3,
    });
    expect(figures.recall.value).toBe(0.75);
    expect(figures.recall.interval).toEqual({
      low: expect.closeTo(0.55, 0.7),
      high: expect.closeTo(0.92, 0.7),
    });
    expect(notes).toEqual([
      expect.stringMatching(/without predictions.*\(5\)/),
      expect.stringMatching(/not scored \(1\)/),
    ]);
    expect(worst.map(({ summary }) => summary)).toEqual(['1 missed', '1 missed', '1 missed']);
  });

  test('refuses predictions for other photos, or at another size', () => {
    expect(() => evaluatePredictions('detection', labels, [photo([])])).toThrow(/no prediction is for/);
    expect(() => evaluatePredictions('detection', labels, [{ ...photos[0], width: 150 }])).toThrow(/150×200/);
  });
});

test('the report holds every part, and names stay text in it', () => {
  const name = '"><script>alert(1)</script>';
  const truth = photo([box(name, 0, 0, 9, 9), box(name, 50, 0, 59, 9)], { image: name });
  const evaluation = evaluate('detection', truth, [
    box(name, 0, 0, 9, 9, { score: 0.9 }),
    box(`${name}2`, 0, 0, 9, 9),
  ]);
  const html = renderReport(evaluation, { title: name, pictures: [name] });
  for (const part of [
    'Precision and recall',
    'Confusion',
    'IoU of the boxes',
    'Errors by score',
    'Worst photos',
    '&#60;script&#62;',
  ]) {
    expect(html).toContain(part);
  }
  expect(html).not.toMatch(/<script|NaN|undefined/);
});
