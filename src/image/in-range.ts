import { checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { imagePixels } from '../core/pixels.js';
import type { ImageInput, Mask } from '../core/types.js';
import { isBgr } from './bitmap.js';
import { convertColors } from './convert-colors.js';

/** Whether each level of each channel is in range. V8 reads a constant array faster than an argument. */
const passes = new Uint8Array(3 * 256);

/**
 * The mask of the pixels whose every channel lies from `low` to `high`, both included. Each has a level from 0 to 255
 * for a grey image and three for any other (alpha is ignored). A range with `low > high` wraps round, as red hues do:
 * 170 to 10 takes 170 and above, and 10 and below.
 */
export function inRange(image: ImageInput, low: readonly number[], high: readonly number[]): Mask {
  const pixels = imagePixels('image', image);
  const channels = Math.min(pixels.channels, 3);
  checkLevels('low', low, channels);
  checkLevels('high', high, channels);
  passes.fill(1);
  for (let channel = 0; channel < channels; channel++) {
    const start = 256 * (isBgr(pixels) ? 2 - channel : channel);
    const wraps = low[channel] > high[channel];
    for (let level = 0; level < 256; level++) {
      passes[start + level] = +(+(level >= low[channel]) + +(level <= high[channel]) >= (wraps ? 1 : 2));
    }
  }
  return convertColors(pixels, 1, testRow);
}

function checkLevels(name: string, levels: readonly number[], count: number): void {
  if (!Array.isArray(levels) || levels.length !== count) {
    throw invalidArgument(name, `an array of ${count} levels, one for each channel`, levels);
  }
  levels.forEach((level, channel) => checkNumber(`${name}[${channel}]`, level, 0, 255));
}

function testRow(view: DataView, start: number, step: number, row: Int32Array): void {
  for (let x = 0, at = start; x < row.length; x++, at = (at + step) | 0) {
    const pixel = view.getInt32(at, true);
    row[x] = passes[pixel & 255] & passes[256 | ((pixel >> 8) & 255)] & passes[512 | ((pixel >> 16) & 255)];
  }
}
