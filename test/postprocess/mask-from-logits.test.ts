import fc from 'fast-check';
import ndarray from 'ndarray';
import { expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { maskFromLogits } from '../../src/postprocess/index.js';
import { grid, rowsOf } from '../support/grids.js';

/** Bilinear resizing as PyTorch documents it for `align_corners=False`, one value at a time. */
function resized(logits, c, x, y, size) {
  const [, height, width] = logits.shape;
  const source = (at, to, from) => Math.min(Math.max(((at + 0.5) * from) / to - 0.5, 0), from - 1);
  const [u, v] = [source(x, size.width, width), source(y, size.height, height)];
  let sum = 0;
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const weight = Math.max(1 - Math.abs(u - column), 0) * Math.max(1 - Math.abs(v - row), 0);
      sum += weight * logits.get(c, row, column);
    }
  }
  return sum;
}

it('picks the best class of the resized logits, when enlarging and when shrinking', () => {
  const side = (max) => fc.integer({ min: 1, max });
  const sizes = fc.record({ width: side(20), height: side(12) });
  fc.assert(
    fc.property(
      fc.tuple(fc.integer({ min: 2, max: 4 }), side(5), side(9)),
      sizes,
      fc.nat(),
      (shape, size, seed) => {
        const random = seededRandom(seed);
        const cells = shape[1] * shape[2];
        // One class is favoured, so that there are even stretches as well as borders.
        const values = Float32Array.from(
          { length: shape[0] * cells },
          (_, i) => random() + Number(Math.floor(i / cells) === seed % shape[0]) / 2,
        );
        const logits = ndarray(values, shape);
        return rowsOf(maskFromLogits(logits, { size })).every((row, y) =>
          row.every((classId, x) => {
            const scores = Array.from({ length: shape[0] }, (_, c) => resized(logits, c, x, y, size));
            return scores[classId] > Math.max(...scores) - 1e-6;
          }),
        );
      },
    ),
  );
});

it('thresholds one channel, within a region', () => {
  const probabilities = ndarray(Float32Array.of(0.9, 0.9, 0.1, 0.9, 0.9, 0.9), [2, 3]);
  const options = { threshold: 0.5, region: { x1: 1, y1: 0, x2: 3, y2: 2 }, size: { width: 4, height: 4 } };
  expect(rowsOf(maskFromLogits(probabilities, options))).toEqual(rowsOf(grid('##.. ##.. #### ####')));
});

it('takes channels last as a view', () => {
  const logits = ndarray(Float32Array.of(1, 0, 0, 0, 0, 1), [1, 2, 3]);
  expect(rowsOf(maskFromLogits(logits.transpose(2, 0, 1)))).toEqual([[0, 2]]);
});

it('refuses a size past the limit', () => {
  const size = { width: 1e5, height: 1e5 };
  expect(() => maskFromLogits(ndarray([1], [1, 1]), { size })).toThrow(/at most \d+ pixels/);
});
