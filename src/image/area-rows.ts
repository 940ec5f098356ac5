import type { Pixels } from '../core/pixels.js';
import { filterRows } from './filter-rows.js';
import { coverageFilter, filterTaps, type Taps } from './filters.js';
import { halvedRows } from './halved-rows.js';
import { rowWindows, type RowSource } from './rows.js';

/** Weights in 256ths let one multiplication serve two bytes. Beyond this many pixels in one they are too coarse. */
const MAX_STEP = 16;
/** What two sums start at, so that they round. */
const HALVES = 0x800080;

/** Rounding the running total keeps the sum at 256. */
const toByte = (share: number, before: number): number =>
  Math.round(256 * (before + share)) - Math.round(256 * before);

/** Rows that average all that each new pixel covers. Neither side may grow. */
export function areaRows(pixels: Pixels, width: number, height: number): RowSource {
  if (pixels.width === 2 * width && pixels.height === 2 * height) return halvedRows(pixels);
  if (Math.max(pixels.width / width, pixels.height / height) > MAX_STEP) {
    return filterRows(pixels, width, height, coverageFilter);
  }
  const down = filterTaps(pixels.height, height, coverageFilter, toByte);
  const isSquare = pixels.width === pixels.height && width === height;
  const across = packTaps(isSquare ? down : filterTaps(pixels.width, width, coverageFilter, toByte));
  const windowOf = rowWindows(pixels);
  // Going down first takes four bytes at a time, whichever pixels they belong to.
  const words = Math.ceil((pixels.width * pixels.channels) / 4);
  const sums = new Int32Array(2 * words);
  // Going across reads up to a whole span of pixels beyond the row, with no weight.
  const merged = new DataView(new ArrayBuffer(4 * (words + MAX_STEP + 4)));
  const job = { stride: pixels.rowStride, weights: down.weights, sums, merged };
  return (y, row) => {
    const from = down.starts[y];
    const to = down.starts[y + 1];
    const { view, start } = windowOf(down.first[y], down.first[y] + to - from - 1);
    for (let k = from; k < to; k += 4)
      addRows(job, view, start + (k - from) * job.stride, k, k === from, to - k);
    averageAcross(merged, pixels.channels, across, row);
  };
}

/** Rows `stride` bytes apart are weighed into `sums`, two bytes to a word, and end as bytes in `merged`. */
interface Descent {
  stride: number;
  weights: Int32Array;
  sums: Int32Array;
  merged: DataView;
}

/** Adds four of the rows that are `left`, by the weights from the `k`th on. Missing rows weigh nothing. */
function addRows(
  { stride, weights, sums, merged }: Descent,
  view: DataView,
  start: number,
  k: number,
  isFirst: boolean,
  left: number,
): void {
  const near = weights[k] | (left > 1 ? weights[k + 1] << 16 : 0);
  const far = (left > 2 ? weights[k + 2] : 0) | (left > 3 ? weights[k + 3] << 16 : 0);
  const second = (left > 1 ? stride : 0) | 0;
  const third = (left > 2 ? 2 * stride : 0) | 0;
  const fourth = (left > 3 ? 3 * stride : 0) | 0;
  for (let i = 0, at = start | 0, end = sums.length; i < end; i += 2, at = (at + 4) | 0) {
    const a = view.getInt32(at, true);
    const b = view.getInt32((at + second) | 0, true);
    const c = view.getInt32((at + third) | 0, true);
    const d = view.getInt32((at + fourth) | 0, true);
    const even = ((isFirst ? HALVES : sums[i]) + weigh(a, b, c, d, near, far)) | 0;
    const odd = ((isFirst ? HALVES : sums[i + 1]) + weigh(a >> 8, b >> 8, c >> 8, d >> 8, near, far)) | 0;
    if (left <= 4) merged.setInt32(i << 1, toBytes(even, odd), true);
    else {
      sums[i] = even;
      sums[i + 1] = odd;
    }
  }
}

/** For each new pixel: its first old one, then the same number of fours of weights, two to a word. */
function packTaps({ first, starts, weights }: Taps): Int32Array {
  let most = 0;
  for (let x = 0; x < first.length; x++) most = Math.max(most, starts[x + 1] - starts[x]);
  const length = 1 + 2 * Math.ceil(most / 4);
  const table = new Int32Array(first.length * length);
  for (let x = 0; x < first.length; x++) {
    table[x * length] = first[x];
    for (let k = 0; k < starts[x + 1] - starts[x]; k++)
      table[x * length + 1 + (k >> 1)] |= weights[starts[x] + k] << (16 * (k & 1));
  }
  return table;
}

function averageAcross(view: DataView, channels: number, taps: Int32Array, row: Int32Array): void {
  const length = (taps.length / row.length) | 0;
  const step = channels | 0;
  for (let x = 0, k = 0; x < row.length; x++) {
    let even = HALVES;
    let odd = HALVES;
    const end = (k + length) | 0;
    let at = Math.imul(taps[k++], step);
    do {
      const a = view.getInt32(at, true);
      const b = view.getInt32((at = (at + step) | 0), true);
      const c = view.getInt32((at = (at + step) | 0), true);
      const d = view.getInt32((at = (at + step) | 0), true);
      const near = taps[k++];
      const far = taps[k++];
      even = (even + weigh(a, b, c, d, near, far)) | 0;
      odd = (odd + weigh(a >> 8, b >> 8, c >> 8, d >> 8, near, far)) | 0;
      at = (at + step) | 0;
    } while (k < end);
    row[x] = toBytes(even, odd);
  }
}

/** The weighted sums of four words' first and third bytes. `near` and `far` hold two weights each. */
const weigh = (a: number, b: number, c: number, d: number, near: number, far: number): number =>
  (Math.imul(a & 0xff00ff, near & 0xffff) +
    Math.imul(b & 0xff00ff, near >> 16) +
    Math.imul(c & 0xff00ff, far & 0xffff) +
    Math.imul(d & 0xff00ff, far >> 16)) |
  0;

const toBytes = (even: number, odd: number): number => ((even >> 8) & 0xff00ff) | (odd & ~0xff00ff);
