import type { Pixels } from '../core/pixels.js';
import { centerToEdge } from '../geometry/half-pixel.js';
import { rowWindows, type RowSource } from './rows.js';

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
interface Taps {
  first: Int32Array;
  starts: Int32Array;
  weights: Int32Array;
}

/** Pillow's fixed point, which with its rounding between the two passes gives the very same bytes. */
const BITS = 22;

/** Rows filtered across and then down. */
export function filterRows(pixels: Pixels, width: number, height: number, filter: Filter): RowSource {
  const across = filterTaps(pixels.width, width, filter);
  const down = filterTaps(pixels.height, height, filter);
  const windowOf = rowWindows(pixels);
  const narrowed = new DataView(new ArrayBuffer(4 * width * pixels.height));
  for (let y = 0; y < pixels.height; y++) {
    const { view, start } = windowOf(y, y);
    for (let x = 0; x < width; x++) {
      const pixel = weigh(view, start + across.first[x] * pixels.channels, pixels.channels, across, x);
      narrowed.setInt32(4 * (y * width + x), pixel, true);
    }
  }
  return (y, row) => {
    for (let x = 0; x < width; x++)
      row[x] = weigh(narrowed, 4 * (down.first[y] * width + x), 4 * width, down, y);
  };
}

function filterTaps(from: number, to: number, filter: Filter): Taps {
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
    for (let k = 0; k < count; k++) weights[starts[i] + k] = Math.round((exact[k] / total) * (1 << BITS));
    starts[i + 1] = starts[i] + count;
  }
  return { first, starts, weights };
}

/** New pixel `i`, from the old ones that lie `stride` bytes apart from `start` on. */
function weigh(view: DataView, start: number, stride: number, { starts, weights }: Taps, i: number): number {
  let red = 0;
  let green = 0;
  let blue = 0;
  let alpha = 0;
  for (let k = starts[i], end = starts[i + 1], at = start; k < end; k++, at += stride) {
    const pixel = view.getInt32(at, true);
    const weight = weights[k];
    red = (red + Math.imul(pixel & 255, weight)) | 0;
    green = (green + Math.imul((pixel >> 8) & 255, weight)) | 0;
    blue = (blue + Math.imul((pixel >> 16) & 255, weight)) | 0;
    alpha = (alpha + Math.imul(pixel >>> 24, weight)) | 0;
  }
  return toLevel(red) | (toLevel(green) << 8) | (toLevel(blue) << 16) | (toLevel(alpha) << 24);
}

function toLevel(sum: number): number {
  return Math.min(255, Math.max(0, (sum + (1 << (BITS - 1))) >> BITS));
}
