import { expect, test } from 'vitest';
import {
  bootstrap,
  createLatencyAccumulator,
  errorsByScore,
  latencyMetrics,
} from '../../src/metrics/index.js';

const meanOf = (sample) => ({ mean: sample.reduce((a, b) => a + b) / sample.length, none: null });

test("a mean's interval is that of the normal approximation, and repeats", () => {
  const coins = Array.from({ length: 400 }, (_, i) => i % 2);
  const intervals = bootstrap(coins, meanOf);
  expect(intervals).toEqual({ mean: { low: expect.closeTo(0.451, 2), high: expect.closeTo(0.549, 2) } });
  expect(bootstrap(coins, meanOf)).toEqual(intervals);
  expect(bootstrap([1], meanOf)).toEqual({});
});

test('errors by score compare the two halves', () => {
  const outcomes = [0.2, 0.9, 0.1, 0.8].map((score) => ({ score, wrong: score === 0.1 }));
  const { betterHalf, worseHalf, curve } = errorsByScore(outcomes);
  expect([betterHalf, worseHalf]).toEqual([0, 0.5]);
  expect([curve[0], curve.at(-1)]).toEqual([
    { kept: 0.25, score: 0.9, errorRate: 0 },
    { kept: 1, score: 0.1, errorRate: 0.25 },
  ]);
  expect(errorsByScore([])).toEqual({ betterHalf: null, worseHalf: null, curve: [] });
});

test('equal scores tell nothing, in whatever order they come', () => {
  const outcomes = [true, true, false, false].map((wrong) => ({ score: 1, wrong }));
  expect(errorsByScore(outcomes)).toMatchObject({ betterHalf: 0.5, worseHalf: 0.5 });
});

test('latency is told for the whole and for each stage', () => {
  const frames = [
    { total: 10, stages: { detect: 8 } },
    { total: 30, stages: { detect: 10, segment: 16 } },
  ];
  const metrics = latencyMetrics(frames);
  expect(metrics).toMatchObject({
    fps: 50,
    total: { mean: 20, p95: 29 },
    stages: { detect: { median: 9 }, segment: { mean: 8 } },
  });
  const accumulator = createLatencyAccumulator();
  frames.forEach((frame) => accumulator.update(frame));
  expect(accumulator.compute()).toEqual(metrics);
});
