import type { NdArray } from 'ndarray';
import { checkChoice, checkOptions } from '../core/checks.js';
import { toNdArray, type Grid } from '../core/grid.js';
import type { MaskInput } from '../core/types.js';
import { bitAt, lowestBit, maskBits } from './bits.js';
import { FAR, lowerEnvelope, writeEnvelope } from './lower-envelope.js';
import type { Packed } from './packed.js';
import { runsOf, type Runs } from './runs.js';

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
  return toNdArray(distancesOf(maskBits(mask), border === 'background'));
}

/**
 * `isFramed` makes the pixels beyond the frame background.
 *
 * Only the core needs a search: the pixels with foreground above and below. The others are at distance 0 or 1
 * straight up or down, so nothing beyond the two ends of a run of the core can be nearer than they are.
 */
export function distancesOf(mask: Packed, isFramed: boolean): Grid<Float32Array> {
  const { width, height } = mask;
  const core = coreOf(mask, isFramed);
  const runs = runsOf(core);
  const { bounds, rows } = runs;
  const data = new Float32Array(width * height);
  // Each row holds whole distances up to the core's edge until its own turn comes.
  const above = new Int32Array(data.buffer);
  for (let y = 0; y < height; y++) countFromAbove(runs, y, above);

  // The vertical distance to the background in the current row, at x + 1.
  const column = new Int32Array(width + 2).fill(FAR);
  if (isFramed) column[0] = column[width + 1] = 0;
  const envelope = new Float64Array(2 * width + 4);
  for (let y = height - 1, row = y * width; y >= 0; y--, row -= width) {
    const hasBelow = y + 1 < height;
    for (let side = 2 * rows[y], last = 2 * rows[y + 1]; side < last; side += 2) {
      const start = bounds[side];
      const end = bounds[side + 1];
      for (let x = start + 1, at = row + start; x <= end; x++, at++) {
        const below = hasBelow && above[at + width] === 0 ? 1 : column[x];
        column[x] = Math.min(below, above[at]) + 1;
      }
      if (start > 0) column[start] = bitAt(mask, start - 1, y);
      if (end < width) column[end + 1] = bitAt(mask, end, y);
      if (end - start === 1 && start > 0 && end < width)
        data[row + start] = Math.sqrt(1 + (column[start] & column[end + 1]));
      else
        writeEnvelope(
          envelope,
          lowerEnvelope(envelope, column, start, end + 1),
          data,
          row + start,
          end - start,
        );
    }
  }
  paintRim(mask, core, data);
  return { data, width, height };
}

function coreOf(mask: Packed, isFramed: boolean): Packed {
  const { words, origin, stride, height } = mask;
  const core = new Int32Array(words.length);
  const end = origin + height * stride;
  for (let at = origin; at < end; at++) {
    const word = words[at];
    if (word === 0) continue;
    const up = isFramed || at - stride >= origin ? words[at - stride] : word;
    core[at] = word & up & (isFramed || at + stride < end ? words[at + stride] : word);
  }
  return { ...mask, words: core };
}

function countFromAbove({ bounds, rows, width }: Runs, y: number, above: Int32Array): void {
  for (let side = 2 * rows[y], last = 2 * rows[y + 1]; side < last; side += 2) {
    const end = y * width + bounds[side + 1];
    let at = y * width + bounds[side];
    if (y === 0) above.fill(FAR, at, end);
    else for (; at < end; at++) above[at] = (above[at - width] + 1) | 0;
  }
}

/** The foreground outside the core is at distance 1. */
function paintRim({ words, origin, stride, width, height }: Packed, core: Packed, data: Float32Array): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0, at = origin + y * stride; x < width; x += 32, at++) {
      const word = words[at];
      if (word === 0) continue;
      for (let rim = word ^ core.words[at]; rim !== 0; rim &= rim - 1)
        data[y * width + x + lowestBit(rim)] = 1;
    }
  }
}
