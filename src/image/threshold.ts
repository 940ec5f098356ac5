import { checkNumber, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { byteGrid, floatGrid, isBytes, toNdArray, type Grid } from '../core/grid.js';
import type { ArrayView, Mask, MaskInput } from '../core/types.js';
import { wordView } from './rows.js';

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

/** Four pixels at a time: a byte is above the level if adding 255 − level carries out of it. */
function bytesAbove({ data, width, height }: Grid, level: number, flip: number): Grid {
  const mask = new Uint8Array(data.length);
  if (level < 0) return { data: mask.fill(1 ^ flip), width, height };
  const source = wordView(data);
  const words = new Int32Array(mask.buffer, 0, data.length >> 2);
  const addend = Math.imul(255 - level, EACH_BYTE);
  const lowBits = addend & 0x7f7f7f7f;
  const flips = Math.imul(flip, EACH_BYTE);
  for (let i = 0; i < words.length; i++) {
    const word = source.getInt32(i << 2, true);
    const carries = (word & addend) | ((word | addend) & ((word & 0x7f7f7f7f) + lowBits));
    words[i] = ((carries >>> 7) & 0x01010101) ^ flips;
  }
  for (let i = 4 * words.length; i < data.length; i++) mask[i] = +(data[i] > level) ^ flip;
  return { data: mask, width, height };
}

function floatsAbove({ data, width, height }: Grid<Float32Array>, level: number, flip: number): Grid {
  const mask = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++) {
    const value = data[i];
    if (value - value !== 0) throw invalidArgument('values', 'finite numbers', value);
    mask[i] = +(value > level) ^ flip;
  }
  return { data: mask, width, height };
}
