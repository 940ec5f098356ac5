import { test } from 'vitest';
import * as metrics from '../../src/metrics/index.js';
import { expectRefusal } from '../core/helpers.js';

test.each([
  'boundaryIoU',
  'detectionMetrics',
  'endpointErrors',
  'matchObjects',
  'segmentationLosses',
  'segmentationMetrics',
])('%s refuses null or a bare value in the place of its options', (name) => {
  for (const options of [null, 3]) expectRefusal(() => metrics[name]([], [], options), /named options/);
});

test('bootstrap refuses a bare count, and a score that is no function', () => {
  expectRefusal(() => metrics.bootstrap([1, 2], () => ({}), 100 as never), /named options/);
  expectRefusal(() => metrics.bootstrap([1, 2], {} as never), /^score: expected a function/);
});

test('an outcome must say whether it is wrong', () => {
  expectRefusal(() => metrics.errorsByScore([{ score: 1 } as never]), /^wrong/);
});

test('a bad option is refused under its own name', () => {
  expectRefusal(() => metrics.matchObjects([], [], { compare: 'boxes' as never }), /^compare/);
  expectRefusal(() => metrics.boundaryIoU([], [], { width: 5000 }), /^width/);
});
