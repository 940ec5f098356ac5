import { checkNumber, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { byteGrid, floatGrid, isBytes, toNdArray, type Grid } from '../core/grid.js';
import type { ArrayView, Mask, MaskInput } from '../core/types.js';

/** Options of `threshold`. */
export interface ThresholdOptions {
  /**
   * Keep the pixels at or below the level instead.
   * @default false
   */
  invert?: boolean;
}

/**
 * The mask of the pixels above `level`, in a `[height, width]` array of grey levels, probabilities or any other
 * numbers. Data other than bytes is compared as float32.
 */
export function threshold(values: ArrayView, level: number, options: ThresholdOptions = {}): Mask {
  checkNumber('level', level);
  const flip = checkOptions(options).invert ? 1 : 0;
  return toNdArray(
    isBytes(values?.data)
      ? bytesAbove(byteGrid('values', values as MaskInput), Math.min(255, Math.floor(level)), flip)
      : floatsAbove(floatGrid('values', values), Math.fround(level), flip),
  );
}

const EACH_BYTE = 0x01010101;

/** Works in a copy, 16 pixels a turn: a loop over one array needs the fewest checks. */
function bytesAbove({ data, width, height }: Grid, level: number, flip: number): Grid {
  if (level < 0) return { data: new Uint8Array(data.length).fill(1 ^ flip), width, height };
  const mask = data.slice();
  const words = new Int32Array(mask.buffer, 0, 4 * (data.length >> 4));
  const addend = Math.imul(255 - level, EACH_BYTE);
  const flips = Math.imul(flip, EACH_BYTE);
  for (let i = 0; i < words.length; i += 4) {
    words[i] = carries(words[i], addend) ^ flips;
    words[i + 1] = carries(words[i + 1], addend) ^ flips;
    words[i + 2] = carries(words[i + 2], addend) ^ flips;
    words[i + 3] = carries(words[i + 3], addend) ^ flips;
  }
  for (let i = 4 * words.length; i < data.length; i++) mask[i] = +(data[i] > level) ^ flip;
  return { data: mask, width, height };
}

/** 1 in each byte where the sum overflows, which is where its half has the top bit set. */
const carries = (a: number, b: number): number =>
  (((a & b) + (((a ^ b) >>> 1) & 0x7f7f7f7f)) >>> 7) & EACH_BYTE;

function floatsAbove({ data, width, height }: Grid<Float32Array>, level: number, flip: number): Grid {
  const mask = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const value = data[i];
    if (value - value !== 0) throw invalidArgument('values', 'finite numbers', value);
    mask[i] = +(value > level) ^ flip;
  }
  return { data: mask, width, height };
}
