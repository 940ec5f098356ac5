import type { Pixels } from '../core/pixels.js';
import { blankPixels } from './bitmap.js';
import { filterTaps, type Filter, type Taps } from './filters.js';
import { rowWindows, writeRows, type RowSource } from './rows.js';

/** Pillow's fixed point, which with its rounding between the two passes gives the very same bytes. */
const BITS = 22;
const toFixed = (share: number): number => Math.round(share * (1 << BITS));

/** Filtered rows. Like Pillow 13, it goes down first only if it drops more than twice as many rows as columns. */
export function filterRows(pixels: Pixels, width: number, height: number, filter: Filter): RowSource {
  if (pixels.height - height <= Math.max(0, 2 * (pixels.width - width))) {
    return acrossThenDown(pixels, width, height, filter);
  }
  const shortened = blankPixels({ width: pixels.width, height }, pixels.channels);
  writeRows(acrossThenDown(pixels, pixels.width, height, filter), shortened);
  return acrossThenDown(shortened, width, height, filter);
}

function acrossThenDown(pixels: Pixels, width: number, height: number, filter: Filter): RowSource {
  const across = filterTaps(pixels.width, width, filter, toFixed);
  const down = filterTaps(pixels.height, height, filter, toFixed);
  const windowOf = rowWindows(pixels);
  const narrowed = new Int32Array(width * pixels.height);
  for (let y = 0; y < pixels.height; y++) {
    const { view, start } = windowOf(y, y);
    weighAcross(view, start, pixels.channels, across, narrowed.subarray(y * width, (y + 1) * width));
  }
  const view = new DataView(narrowed.buffer);
  return (y, row) => weighDown(view, down, y, row);
}

function weighAcross(view: DataView, start: number, channels: number, taps: Taps, row: Int32Array): void {
  const { first, starts, weights } = taps;
  for (let x = 0; x < row.length; x++) {
    row[x] = weigh(
      view,
      (start + Math.imul(first[x], channels)) | 0,
      channels,
      weights,
      starts[x],
      starts[x + 1],
    );
  }
}

function weighDown(view: DataView, { first, starts, weights }: Taps, y: number, row: Int32Array): void {
  const stride = 4 * row.length;
  for (let x = 0, at = first[y] * stride; x < row.length; x++, at = (at + 4) | 0) {
    row[x] = weigh(view, at, stride, weights, starts[y], starts[y + 1]);
  }
}

/** A new pixel, from the old ones that lie `stride` bytes apart from `start` on. */
function weigh(
  view: DataView,
  start: number,
  stride: number,
  weights: Int32Array,
  from: number,
  to: number,
): number {
  let red = 0;
  let green = 0;
  let blue = 0;
  let alpha = 0;
  for (let k = from, at = start; k < to; k++, at = (at + stride) | 0) {
    const pixel = view.getInt32(at, true);
    const weight = weights[k];
    red = (red + Math.imul(pixel & 255, weight)) | 0;
    green = (green + Math.imul((pixel >> 8) & 255, weight)) | 0;
    blue = (blue + Math.imul((pixel >> 16) & 255, weight)) | 0;
    alpha = (alpha + Math.imul(pixel >>> 24, weight)) | 0;
  }
  return toLevel(red) | (toLevel(green) << 8) | (toLevel(blue) << 16) | (toLevel(alpha) << 24);
}

/** Rounds, and clamps to 0 to 255 without a branch. */
function toLevel(sum: number): number {
  const level = ((sum + (1 << (BITS - 1))) | 0) >> BITS;
  return ((level & ~(level >> 31)) | ((255 - level) >> 31)) & 255;
}
