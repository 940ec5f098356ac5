import type { NdArray } from 'ndarray';
import { checkChoice, checkOptions } from '../core/checks.js';
import { toNdArray, type Grid } from '../core/grid.js';
import type { MaskInput } from '../core/types.js';
import { maskRuns, type Runs } from './runs.js';

/** Options of `distanceTransform`. */
export interface DistanceOptions {
  /**
   * Whether what lies outside the frame counts as background. OpenCV and SciPy ignore it.
   * @default 'ignore'
   */
  border?: 'ignore' | 'background';
}

/**
 * The exact Euclidean distance, in pixels, from each pixel's centre to that of the nearest background pixel.
 * It is 0 on the background, and `Infinity` everywhere if there is no background.
 *
 * Felzenszwalb and Huttenlocher (2012), "Distance transforms of sampled functions", applied run by run, so
 * that the background costs nothing.
 */
export function distanceTransform(mask: MaskInput, options: DistanceOptions = {}): NdArray<Float32Array> {
  const border = checkChoice('border', checkOptions(options).border ?? 'ignore', ['ignore', 'background']);
  return toNdArray(distancesOf(maskRuns(mask), border === 'background'));
}

/** `isFramed` makes the pixels beyond the frame background. */
export function distancesOf(runs: Runs, isFramed: boolean): Grid<Float32Array> {
  const { bounds, rows, width, height } = runs;
  const data = new Float32Array(width * height);
  // Each row holds whole vertical distances until its own turn comes.
  const vertical = new Int32Array(data.buffer);
  const outside = isFramed ? 0 : FAR;
  for (let y = 0; y < height; y++) countFromAbove(runs, y, vertical, outside);

  const column = new Int32Array(width).fill(outside);
  const envelope = new Float64Array(2 * width + 4);
  for (let y = height - 1, row = y * width; y >= 0; y--, row -= width) {
    const hasBelow = y + 1 < height;
    for (let side = 2 * rows[y], last = 2 * rows[y + 1]; side < last; side += 2) {
      const start = bounds[side];
      const end = bounds[side + 1];
      for (let x = start, at = row + start; x < end; x++, at++) {
        const below = hasBelow ? column[x] & (-vertical[at + width] >> 31) : outside;
        column[x] = Math.min(below + 1, vertical[at]);
      }
      const isClosedLeft = isFramed || start > 0;
      const isClosedRight = isFramed || end < width;
      if (end - start <= 2 && isClosedLeft && isClosedRight) data[row + start] = data[row + end - 1] = 1;
      else {
        const size = lowerEnvelope(envelope, column, start, end, isClosedLeft, isClosedRight);
        writeRun(envelope, size, data, row + start, end - start);
      }
    }
  }
  return { data, width, height };
}

/** More than any side of a mask: a column with no background. */
const FAR = 2 ** 29;

function countFromAbove(
  { bounds, rows, width }: Runs,
  y: number,
  vertical: Int32Array,
  outside: number,
): void {
  for (let side = 2 * rows[y], last = 2 * rows[y + 1]; side < last; side += 2) {
    const end = y * width + bounds[side + 1];
    let at = y * width + bounds[side];
    if (y === 0) vertical.fill(outside + 1, at, end);
    else for (; at < end; at++) vertical[at] = (vertical[at - width] + 1) | 0;
  }
}

/**
 * The parabolas (x − site)² + column[site]² that are lowest somewhere, as pairs of site and site² + column[site]²,
 * with x counted from the run's start. Nothing beyond the background at a run's two ends can be nearer than that.
 */
function lowerEnvelope(
  envelope: Float64Array,
  column: Int32Array,
  start: number,
  end: number,
  isClosedLeft: boolean,
  isClosedRight: boolean,
): number {
  let size = 0;
  // The last parabola, and how it differs from the one before it. The first is never dropped.
  let site = -2;
  let height = 0;
  let advance = 0;
  let rise = -1;
  for (let x = isClosedLeft ? start - 1 : start, last = isClosedRight ? end : end - 1; x <= last; x++) {
    const distance = x >= start && x < end ? column[x] : 0;
    if (distance >= FAR) continue;
    const newSite = x - start;
    const newHeight = newSite * newSite + distance * distance;
    while ((newHeight - height) * advance <= rise * (newSite - site)) {
      size -= 2;
      site -= advance;
      height -= rise;
      advance = size > 2 ? site - envelope[size - 4] : 0;
      rise = size > 2 ? height - envelope[size - 3] : -1;
    }
    if (size > 0) {
      advance = newSite - site;
      rise = newHeight - height;
    }
    envelope[size] = site = newSite;
    envelope[size + 1] = height = newHeight;
    size += 2;
  }
  return size;
}

function writeRun(
  envelope: Float64Array,
  size: number,
  data: Float32Array,
  start: number,
  length: number,
): void {
  if (size === 0) data.fill(Infinity, start, start + length);
  for (let at = 0, x = 0; at < size; at += 2) {
    const site = envelope[at];
    const height = envelope[at + 1];
    const end =
      at + 2 < size
        ? Math.min((envelope[at + 3] - height) / (2 * (envelope[at + 2] - site)), length)
        : length;
    for (; x < end; x++) data[(start + x) | 0] = Math.sqrt(height + x * (x - 2 * site));
  }
}
