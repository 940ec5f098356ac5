import { describe, expect, it } from 'vitest';
import * as morphology from '../../src/morphology/index.js';
import { grid } from '../support/grids.js';
import { blank } from '../support/synthetic.js';
import { MASK_OPERATIONS } from './masks.js';

const mask = grid('.#. ### .#.');

function expectError(call, message, code = 'INVALID_ARGUMENT') {
  expect(call).toThrow(
    expect.objectContaining({ name: 'OrchardError', code, message: expect.stringMatching(message) }),
  );
}

describe.each(Object.entries(MASK_OPERATIONS))('%s', (_, operation) => {
  it('refuses what is not a plane of bytes', () => {
    const wrong = [
      ...[undefined, null, NaN, 'mask.png', [[0, 1]], mask.data],
      { data: Float32Array.of(NaN, Infinity), shape: [1, 2] },
      { data: mask.data, width: 3, height: 3 },
      ...[[9], [1, 3, 3], [4, 3], [NaN, 3], [Infinity, 3], [-3, -3]].map((shape) => ({
        data: mask.data,
        shape,
      })),
    ];
    for (const input of wrong)
      expectError(() => operation(input), /^(mask|image)(\.data)?: expected .+, got /);
  });

  it('refuses too many pixels before it allocates', () => {
    const huge = { data: mask.data, shape: [20_000, 20_000], stride: [0, 0] };
    expectError(() => operation(huge), /at most 268435456 pixels/, 'LIMIT_EXCEEDED');
  });

  it('gives nothing for no pixels', () => {
    for (const [height, width] of [
      [0, 0],
      [0, 5],
      [5, 0],
    ]) {
      const result = operation(blank({ width, height }));
      if (result.shape) expect(result.shape).toEqual([height, width]);
      else expect(result.components ?? result.nodes ?? result).toEqual([]);
    }
  });
});

describe('options', () => {
  it.each([
    ['erode', mask, /^options/],
    ['erode', { kernel: 3 }, /^kernel/],
    ['erode', { kernel: grid('...') }, /at least one nonzero/],
    ['dilate', { anchor: { x: 3, y: 0 } }, /^anchor.x.*from 0 to 2/],
    ['dilate', { anchor: { x: 0, y: NaN } }, /^anchor.y/],
    ['openingGray', { iterations: Infinity }, /^iterations/],
    ['closing', { border: 'wrap' }, /^border.*replicate/],
    ['connectedComponents', 4, /^options/],
    ['connectedComponents', { connectivity: 2 }, /^connectivity.*4, 8/],
    ['distanceTransform', { border: 'mirror' }, /^border/],
    ['fillHoles', { maxArea: NaN }, /^maxArea/],
    ['removeSmallObjects', undefined, /^minArea/],
    ['splitTouching', { maxNeck: 80 }, /^maxNeck.*from 0 to 1/],
    ['splitTouching', { minRadius: -1 }, /^minRadius/],
    ['skeletonGraph', { maxGap: Infinity }, /^maxGap/],
    ['skeletonGraph', { minSpurLength: '5' }, /^minSpurLength/],
  ])('%s names the wrong one (%#)', (name, options, message) => {
    expectError(() => morphology[name](mask, options), message);
  });

  it('structuringElement names the wrong argument', () => {
    expectError(() => morphology.structuringElement('disc', 3), /^shape.*ellipse/);
    expectError(() => morphology.structuringElement('rect', 0), /^width/);
    expectError(() => morphology.structuringElement('rect', 3, NaN), /^height/);
  });

  it('regionProperties refuses labels that are negative, skipped or not integers', () => {
    const measuring = (data) => () => morphology.regionProperties({ labels: { data, shape: [1, 2] } });
    expectError(measuring(Int32Array.of(1, -1)), /negative/);
    expectError(measuring(Int32Array.of(1, 3)), /each label from 1 to 3/);
    expectError(measuring(Float32Array.of(1, 1.5)), /Int32Array/);
  });
});
