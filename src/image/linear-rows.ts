import type { Pixels } from '../core/pixels.js';
import { centerToEdge, edgeToCenter } from '../geometry/half-pixel.js';
import { halvedRows } from './halved-rows.js';
import { nearestRows } from './nearest-rows.js';
import { rowWindows, type RowSource } from './rows.js';

/** Where new pixel `i` of `to` falls among the `from` old ones. */
export type Sampling = (i: number, from: number, to: number) => number;

/** OpenCV's `INTER_LINEAR`: the two images' outer edges coincide. */
export const linearSampling: Sampling = (i, from, to) => edgeToCenter((centerToEdge(i) * from) / to);

/** OpenCV's `INTER_AREA` when it enlarges: only a new pixel that straddles two old ones blends them. */
export const straddleSampling: Sampling = (i, from, to) => {
  const first = Math.floor(i * (1 / (to / from)));
  return first + (Math.max(0, Math.fround(i + 1 - (first + 1) * (to / from))) % 1);
};

/** Rows that blend the four pixels round each sample. */
export function linearRows(pixels: Pixels, width: number, height: number, sampling: Sampling): RowSource {
  const { channels, rowStride } = pixels;
  const across = taps(pixels.width, width, sampling, 256);
  const down = taps(pixels.height, height, sampling, 4096);
  // Shrinking by an odd factor, as from 1920 to 640, lands on whole pixels.
  if (!across.blends && !down.blends) return nearestRows(pixels, across.first, down.first);
  if (pixels.width === 2 * width && pixels.height === 2 * height) return halvedRows(pixels);
  const windowOf = rowWindows(pixels);
  const blendRow = channels === 1 ? blendGrayRow : blendColorRow;
  const offsets = across.first.map((column) => column * channels);
  return (y, row) => {
    const weight = down.weights[y];
    const below = weight > 0 ? 1 : 0;
    const { view, start } = windowOf(down.first[y], down.first[y] + below);
    blendRow(
      { view, start, below: below * rowStride, channels, offsets, weights: across.weights, down: weight },
      row,
    );
  };
}

/** Each sample's first pixel, and the next pixel's weight out of `unit`. */
function taps(from: number, to: number, sampling: Sampling, unit: number) {
  const first = new Int32Array(to);
  const weights = new Int32Array(to);
  let blends = false;
  for (let i = 0; i < to; i++) {
    const position = Math.min(Math.max(sampling(i, from, to), 0), from - 1);
    first[i] = position;
    weights[i] = Math.round((position - first[i]) * unit);
    blends ||= weights[i] > 0;
  }
  return { first, weights, blends };
}

/** Two rows of pixels, `below` bytes apart, and where and by how much to blend across and down. */
interface Blend {
  view: DataView;
  start: number;
  below: number;
  channels: number;
  offsets: Int32Array;
  weights: Int32Array;
  down: number;
}

function blendGrayRow({ view, start, below, offsets, weights, down }: Blend, row: Int32Array): void {
  for (let x = 0; x < row.length; x++) {
    const at = (start + offsets[x]) | 0;
    const square = view.getUint16(at, true) | (view.getUint16((at + below) | 0, true) << 16);
    const lanes = blendLanes(square, square >> 8, weights[x]);
    row[x] = blendDown(lanes & 0xffff, lanes >>> 16, down);
  }
}

function blendColorRow(
  { view, start, below, channels, offsets, weights, down }: Blend,
  row: Int32Array,
): void {
  for (let x = 0; x < row.length; x++) {
    const at = (start + offsets[x]) | 0;
    const topLeft = view.getInt32(at, true);
    const topRight = view.getInt32((at + channels) | 0, true);
    const bottomLeft = view.getInt32((at + below) | 0, true);
    const bottomRight = view.getInt32((at + below + channels) | 0, true);
    const weight = weights[x];
    const topEven = blendLanes(topLeft, topRight, weight);
    const bottomEven = blendLanes(bottomLeft, bottomRight, weight);
    const topOdd = blendLanes(topLeft >> 8, topRight >> 8, weight);
    const bottomOdd = blendLanes(bottomLeft >> 8, bottomRight >> 8, weight);
    row[x] =
      blendDown(topEven & 0xffff, bottomEven & 0xffff, down) |
      (blendDown(topOdd & 0xffff, bottomOdd & 0xffff, down) << 8) |
      (blendDown(topEven >>> 16, bottomEven >>> 16, down) << 16) |
      (channels === 4 ? blendDown(topOdd >>> 16, bottomOdd >>> 16, down) << 24 : 0);
  }
}

/** Blends the first and third bytes of two words at once, into two 16-bit sums. */
function blendLanes(left: number, right: number, weight: number): number {
  const lanes = left & 0xff00ff;
  return ((lanes << 8) + Math.imul((right & 0xff00ff) - lanes, weight)) | 0;
}

function blendDown(top: number, bottom: number, weight: number): number {
  return ((top << 12) + Math.imul(bottom - top, weight) + 0x80000) >> 20;
}
