import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import type { Bitmap } from './bitmap.js';
import { chunkIn, chunkOut } from './byte-chunks.js';
import { convertColors } from './convert-colors.js';
import { firstWeight, luma } from './luma.js';
import { pad } from './pad.js';

const input = new Uint8Array(chunkIn);
const output = new Int32Array(chunkOut);

/** An image's grey levels, 0.299 R + 0.587 G + 0.114 B, as `[height, width]` bytes. A grey image is copied. */
export function toGray(image: ImageInput): Bitmap {
  const pixels = imagePixels('image', image);
  if (pixels.channels === 1) return pad(pixels, 0);
  const weight = firstWeight(pixels);
  return convertColors(pixels, 1, (count) => grayChunk(count, pixels.channels, weight));
}

function grayChunk(count: number, channels: number, weight: number): void {
  const step = channels & 7;
  for (let i = 0, at = 0, end = (count + 3) >> 2; i < end; i++, at = (at + 4 * step) | 0) {
    output[i] =
      grayAt(at, weight) |
      (grayAt((at + step) | 0, weight) << 8) |
      (grayAt((at + 2 * step) | 0, weight) << 16) |
      (grayAt((at + 3 * step) | 0, weight) << 24);
  }
}

const grayAt = (at: number, weight: number): number =>
  luma(input[at], input[(at + 1) | 0], input[(at + 2) | 0], weight);
