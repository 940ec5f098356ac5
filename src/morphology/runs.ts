import { toNdArray } from '../core/grid.js';
import type { Mask, MaskInput, Size } from '../core/types.js';
import { lowestBit, maskBits } from './bits.js';
import type { Packed } from './packed.js';

/** A mask as horizontal stretches of foreground, in reading order. */
export interface Runs extends Size {
  /** Run `r` covers x from `bounds[2r]` up to, but not including, `bounds[2r + 1]`. */
  bounds: Int32Array;
  /** Row `y` has the runs from `rows[y]` up to `rows[y + 1]`. */
  rows: Int32Array;
}

/** Checks a mask and finds its runs. */
export function maskRuns(mask: MaskInput): Runs {
  return runsOf(maskBits(mask));
}

/** The margin must be at least a pixel wide, since it ends the runs that reach the frame. */
export function runsOf({ words, width, height, stride, origin }: Packed): Runs {
  const rows = new Int32Array(height + 1);
  let bounds = new Int32Array(width + 1 + 8 * height);
  let count = 0;
  for (let y = 0; y < height; y++) {
    if (count + width >= bounds.length) {
      const full = bounds;
      (bounds = new Int32Array(4 * full.length)).set(full);
    }
    count = findBounds(words, origin + y * stride, width, bounds, count);
    rows[y + 1] = count >> 1;
  }
  return { bounds: bounds.subarray(0, count), rows, width, height };
}

/** Adds the places where the row at word `at` changes, and returns the new count. */
function findBounds(words: Int32Array, at: number, width: number, bounds: Int32Array, count: number): number {
  for (let x = 0, before = 0; x <= width; x += 32, at++) {
    const word = words[at];
    if (word === before) continue;
    for (let changes = word ^ ((word << 1) | (before & 1)); changes !== 0; changes &= changes - 1) {
      bounds[count++] = x + lowestBit(changes);
    }
    before = word >> 31;
  }
  return count;
}

/** The runs of the background. */
export function invertRuns({ bounds, rows, width, height }: Runs): Runs {
  const gaps = new Int32Array(bounds.length + 2 * height);
  const gapRows = new Int32Array(height + 1);
  let count = 0;
  for (let y = 0; y < height; y++) {
    for (let run = rows[y], start = 0; start < width; run++) {
      const isLast = run === rows[y + 1];
      const end = isLast ? width : bounds[2 * run];
      if (end > start) {
        gaps[count++] = start;
        gaps[count++] = end;
      }
      start = isLast ? width : bounds[2 * run + 1];
    }
    gapRows[y + 1] = count >> 1;
  }
  return { bounds: gaps.subarray(0, count), rows: gapRows, width, height };
}

/** Below this length a loop is quicker than the call to `fill`. */
export const SHORT_RUN = 32;

/** Sets the runs that `keep` accepts to 1, in a new mask or in `data`. */
export function paintRuns(
  { bounds, rows, width, height }: Runs,
  keep: (run: number) => boolean,
  data: Uint8Array = new Uint8Array(width * height),
): Mask {
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      if (!keep(run)) continue;
      const end = y * width + bounds[2 * run + 1];
      let at = y * width + bounds[2 * run];
      if (end - at >= SHORT_RUN) data.fill(1, at, end);
      else while (at < end) data[at++] = 1;
    }
  }
  return toNdArray({ data, width, height });
}
