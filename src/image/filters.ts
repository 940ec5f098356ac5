import { centerToEdge } from '../geometry/half-pixel.js';

/** A resampling filter. Distances are in old pixels, and `step` is the width of a new pixel (at least 1). */
export interface Filter {
  reach(step: number): number;
  weight(distance: number, step: number): number;
}

/** Pillow's `BILINEAR`. */
export const triangleFilter: Filter = {
  reach: (step) => step,
  weight: (distance, step) => Math.max(0, 1 - distance / step),
};

/** Pillow's `BICUBIC`: Keys, "Cubic convolution interpolation for digital image processing" (1981), a = −0.5. */
export const cubicFilter: Filter = {
  reach: (step) => 2 * step,
  weight(distance, step) {
    const x = distance / step;
    if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
    return x < 2 ? (((x - 5) * x + 8) * x - 4) * -0.5 : 0;
  },
};

/** The share of each old pixel that a new one covers. */
export const coverageFilter: Filter = {
  reach: (step) => step / 2 + 0.5,
  weight: (distance, step) => Math.min(1, Math.max(0, step / 2 + 0.5 - distance)),
};

/** New pixel `i` weighs old pixels from `first[i]` on by `weights[starts[i]]` up to `weights[starts[i + 1]]`. */
export interface Taps {
  first: Int32Array;
  starts: Int32Array;
  weights: Int32Array;
}

/** `quantize` makes a weight an integer, given it and the sum of those before it. A pixel's weights sum to 1. */
export function filterTaps(
  from: number,
  to: number,
  filter: Filter,
  quantize: (share: number, before: number) => number,
): Taps {
  const step = Math.max(1, from / to);
  const reach = filter.reach(step);
  const first = new Int32Array(to);
  const starts = new Int32Array(to + 1);
  const exact = new Float64Array(Math.ceil(2 * reach) + 1);
  const weights = new Int32Array(to * exact.length);
  for (let i = 0; i < to; i++) {
    const middle = centerToEdge(i) * (from / to);
    first[i] = Math.max(0, Math.round(middle - reach));
    const count = Math.min(from, Math.round(middle + reach)) - first[i];
    let total = 0;
    for (let k = 0; k < count; k++) {
      total += exact[k] = filter.weight(Math.abs(centerToEdge(first[i] + k) - middle), step);
    }
    for (let k = 0, before = 0; k < count; before += exact[k++]) {
      weights[starts[i] + k] = quantize(exact[k] / total, before / total);
    }
    starts[i + 1] = starts[i] + count;
  }
  return { first, starts, weights };
}
