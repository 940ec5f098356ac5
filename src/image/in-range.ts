import { checkNumber } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { imagePixels } from '../core/pixels.js';
import type { ImageInput, Mask } from '../core/types.js';
import { isBgr } from './bitmap.js';
import { chunkIn, chunkOut } from './byte-chunks.js';
import { convertColors } from './convert-colors.js';

const input = new Uint8Array(chunkIn);
const output = new Int32Array(chunkOut);
/** Whether each level of each channel is in range. */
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
  return convertColors(pixels, 1, (count) => testChunk(count, pixels.channels));
}

function checkLevels(name: string, levels: readonly number[], count: number): void {
  if (!Array.isArray(levels) || levels.length !== count) {
    throw invalidArgument(name, `an array of ${count} levels, one for each channel`, levels);
  }
  levels.forEach((level, channel) => checkNumber(`${name}[${channel}]`, level, 0, 255));
}

function testChunk(count: number, channels: number): void {
  const step = channels & 7;
  for (let i = 0, at = 0, end = (count + 3) >> 2; i < end; i++, at = (at + 4 * step) | 0) {
    output[i] =
      passesAt(at) |
      (passesAt((at + step) | 0) << 8) |
      (passesAt((at + 2 * step) | 0) << 16) |
      (passesAt((at + 3 * step) | 0) << 24);
  }
}

const passesAt = (at: number): number =>
  passes[input[at]] & passes[256 | input[(at + 1) | 0]] & passes[512 | input[(at + 2) | 0]];
