import type { Pixels } from '../core/pixels.js';
import { filterRows } from './filter-rows.js';
import { coverageFilter, filterTaps, type Taps } from './filters.js';
import { halvedRows } from './halved-rows.js';
import { rowWindows, type RowSource } from './rows.js';

/** Weights in 256ths let one multiplication serve two bytes. Beyond this many pixels in one they are too coarse. */
const MAX_STEP = 16;

/** Rounding the running total keeps the sum at 256. */
const toByte = (share: number, before: number): number =>
  Math.round(256 * (before + share)) - Math.round(256 * before);

/** Rows that average all that each new pixel covers. Neither side may grow. */
export function areaRows(pixels: Pixels, width: number, height: number): RowSource {
  if (pixels.width === 2 * width && pixels.height === 2 * height) return halvedRows(pixels);
  if (Math.max(pixels.width / width, pixels.height / height) > MAX_STEP) {
    return filterRows(pixels, width, height, coverageFilter);
  }
  const across = filterTaps(pixels.width, width, coverageFilter, toByte);
  const down = filterTaps(pixels.height, height, coverageFilter, toByte);
  const windowOf = rowWindows(pixels);
  // Going down first takes four bytes at a time, whichever pixels they belong to.
  const merged = new DataView(new ArrayBuffer(4 * Math.ceil((pixels.width * pixels.channels) / 4) + 4));
  return (y, row) => {
    const { view, start } = windowOf(down.first[y], down.first[y] + down.starts[y + 1] - down.starts[y] - 1);
    averageDown(view, start, pixels.rowStride, down, y, merged);
    averageAcross(merged, pixels.channels, across, row);
  };
}

function averageDown(
  view: DataView,
  start: number,
  stride: number,
  taps: Taps,
  y: number,
  merged: DataView,
): void {
  const { weights } = taps;
  const from = taps.starts[y];
  const to = taps.starts[y + 1];
  for (let at = 0, end = merged.byteLength - 4; at < end; at += 4) {
    merged.setInt32(at, average(view, (start + at) | 0, stride, weights, from, to), true);
  }
}

function averageAcross(
  view: DataView,
  channels: number,
  { first, starts, weights }: Taps,
  row: Int32Array,
): void {
  for (let x = 0; x < row.length; x++) {
    row[x] = average(view, Math.imul(first[x], channels), channels, weights, starts[x], starts[x + 1]);
  }
}

/** The bytewise average of the words that lie `stride` bytes apart from `start` on. */
function average(
  view: DataView,
  start: number,
  stride: number,
  weights: Int32Array,
  from: number,
  to: number,
): number {
  let even = 0x800080;
  let odd = 0x800080;
  for (let k = from, at = start; k < to; k++, at = (at + stride) | 0) {
    const word = view.getInt32(at, true);
    even = (even + Math.imul(word & 0xff00ff, weights[k])) | 0;
    odd = (odd + Math.imul((word >> 8) & 0xff00ff, weights[k])) | 0;
  }
  return ((even >> 8) & 0xff00ff) | (odd & ~0xff00ff);
}
