import ndarray from 'ndarray';
import { expect, test } from 'vitest';
import * as metrics from '../../src/metrics/index.js';
import { grid } from '../support/grids.js';
import references from './fixtures/segmentation.json';

const { boundaryIoU, clDice, segmentationLosses, segmentationMetrics } = metrics;
const toMap = (rows) => ndarray(Uint8Array.from(rows.flat()), [rows.length, rows[0].length]);
const close = (values) => values.map((value) => expect.closeTo(value, 12));

test.each(references.maps)(
  'equals scikit-learn with $classes classes',
  ({ classes, truth, predicted, expected }) => {
    const result = segmentationMetrics(predicted.map(toMap), truth.map(toMap), { classes, ignore: 255 });
    expect([result.mIoU, result.mPA, result.pixelAccuracy]).toEqual(
      close([expected.mIoU, expected.mPA, expected.pixelAccuracy]),
    );
    expect(result.confusion).toEqual(expected.confusion);
    for (const name of ['precision', 'iou', 'dice']) {
      expect(result.perClass.map((figures) => figures[name])).toEqual([...close(expected[name]), null]);
    }
    expect(result.ignored).toBe(truth.flat(2).filter((id) => id === 255).length);
  },
);

test('takes one confusion matrix over all photos, background included', () => {
  const { mIoU } = segmentationMetrics([grid('#...'), grid('####')], [grid('##..'), grid('####')]);
  expect(mIoU).toBeCloseTo((2 / 3 + 5 / 6) / 2, 12);
});

test('leaves out a class that neither side has', () => {
  expect(
    segmentationMetrics(grid('.#'), grid('.#'), { classes: ['ground', 'branch', 'fruit'] }),
  ).toMatchObject({ mIoU: 1, mPA: 1 });
});

test('a mask of 0 and 255 keeps its foreground, or is refused', () => {
  const truth = toMap([[0, 255, 255, 0]]);
  expect(segmentationMetrics(grid('.#..'), truth).perClass[1]).toMatchObject({ pixels: 2, iou: 0.5 });
  expect(() => segmentationMetrics(grid('.#..'), truth, { classes: 3 })).toThrow(/ignore.*255/);
});

test('takes views, and refuses unequal sizes', () => {
  const mask = grid('#.. ##.');
  expect(segmentationMetrics(mask.transpose(1, 0), grid('## .# ..')).mIoU).toBe(1);
  expect(() => segmentationMetrics(mask, mask.transpose(1, 0))).toThrow(/shape/);
});

test('losses equal those of PyTorch', () => {
  const { probabilities, truth, expected } = references.losses;
  const view = ndarray(Float32Array.from(probabilities.flat(2)), [6, 7, 3]);
  const losses = segmentationLosses(view, toMap(truth), { classes: 3, ignore: 255 });
  expect(losses.crossEntropy).toBeCloseTo(expected.crossEntropy, 6);
  expect(losses.dice).toBeCloseTo(expected.dice, 6);
  expect(losses.combined).toBeCloseTo(expected.crossEntropy + expected.dice, 6);
});

test('losses stay finite, and logits are refused', () => {
  const pixel = (...values) => ndarray(Float32Array.from(values), [1, 1, 2]);
  expect(segmentationLosses(pixel(1, 0), grid('#')).crossEntropy).toBe(100);
  expect(() => segmentationLosses(pixel(3, -2), grid('#'))).toThrow(/logits/);
});

test('boundary IoU counts only the rim', () => {
  const [left, right] = [grid('####. ####. ####. ####.'), grid('.#### .#### .#### .####')];
  expect(boundaryIoU(left, right, { width: 1 })).toBe(6 / 18);
  expect(boundaryIoU(grid('..'), grid('..'))).toBeNull();
});

test('clDice forgives width, but not a lost twig', () => {
  const truth = grid('........ ######## ........ ........ ........ ########');
  expect(clDice(grid('######## ######## ######## ........ ........ ........'), truth)).toEqual({
    precision: 1,
    recall: 0.5,
    clDice: 2 / 3,
  });
  expect(clDice(grid('..'), grid('##')).clDice).toBe(0);
});

test.each([
  [metrics.createSegmentationAccumulator, segmentationMetrics],
  [metrics.createBoundaryIoUAccumulator, boundaryIoU],
  [metrics.createClDiceAccumulator, clDice],
])('accumulator %# merges to the one call, in a state that does not grow', (create, oneCall) => {
  const predicted = [grid('##. .#.'), grid('.... #### ...#')];
  const truth = [grid('#.. .##'), grid('#... .### ...#')];
  const [first, second] = [create(), create()];
  first.update(predicted[0], truth[0]);
  second.update(predicted[1], truth[1]);
  first.merge(JSON.parse(JSON.stringify(second.state())));
  expect(first.compute()).toEqual(oneCall(predicted, truth));
  expect(first.state().data).toHaveLength(create().state().data.length);
});
