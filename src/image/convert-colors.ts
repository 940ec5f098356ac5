import { invalidArgument } from '../core/errors.js';
import type { Pixels } from '../core/pixels.js';
import { toBitmap, type Bitmap } from './bitmap.js';
import { mapChunks } from './byte-chunks.js';

/**
 * A new image with `channels` channels, converted chunk by chunk. Each conversion brings its own loop, since a
 * loop that calls several per-pixel functions inlines none of them.
 */
export function convertColors(pixels: Pixels, channels: number, convert: (count: number) => void): Bitmap {
  const data = mapChunks(pixels, channels, convert);
  return toBitmap({ ...pixels, data, channels, rowStride: pixels.width * channels });
}

export function checkColor(pixels: Pixels): Pixels {
  if (pixels.channels > 1) return pixels;
  throw invalidArgument('image channels', '3 or 4, for colour', pixels.channels);
}

/** Which byte of a colour pixel is red. Blue is 2 minus that. */
export function redOffset(pixels: Pixels): number {
  return checkColor(pixels).order === 'bgr' ? 2 : 0;
}
