import fc from 'fast-check';
import { seededRandom } from '../../src/core/random.js';
import * as morphology from '../../src/morphology/index.js';
import { maskOf } from '../support/synthetic.js';

const WIDTHS = [1, 2, 3, 5, 17, 31, 32, 33, 47, 63, 64, 65, 95, 96, 97];
const HEIGHTS = [1, 1, 2, 3, 7, 16, 24, 33];

/** Whole numbers below a bound, from a seed. */
export function dice(seed) {
  const random = seededRandom(seed);
  return (sides) => Math.floor(random() * sides);
}

/** Empty, full, noisy, or overlapping discs that nest and cross the frame, at widths round multiples of 32. */
export function randomMask(seed) {
  const roll = dice(seed);
  const width = WIDTHS[roll(WIDTHS.length)];
  const height = HEIGHTS[roll(HEIGHTS.length)];
  const kind = roll(20);
  if (kind < 2) return maskOf(width, height, () => kind);
  const density = roll(100);
  if (kind < 10) return maskOf(width, height, () => roll(100) < density);
  const discs = Array.from({ length: 1 + roll(8) }, () => [roll(width), roll(height), roll(200)]);
  return maskOf(width, height, (x, y) => {
    const depth = discs.filter(([cx, cy, size]) => (x - cx) ** 2 + (y - cy) ** 2 <= size).length;
    return kind < 15 ? depth > 0 : depth % 2;
  });
}

export const anyMask = fc.integer().map(randomMask);

export function seeds(count) {
  return Array.from({ length: count }, (_, seed) => seed);
}

/** Far quicker than `toEqual` on thousands of arrays. */
export function isSame(a, b) {
  return a.length === b.length && a.every((value, at) => value === b[at]);
}

/** Every function that takes a mask or a grey image. */
export const MASK_OPERATIONS = {
  ...morphology,
  removeSmallObjects: (mask, options = { minArea: 5 }) => morphology.removeSmallObjects(mask, options),
};
delete MASK_OPERATIONS.structuringElement;
