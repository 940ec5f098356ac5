import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import type { Bitmap } from './bitmap.js';
import { chunkIn, chunkOut } from './byte-chunks.js';
import { convertColors, redOffset } from './convert-colors.js';

const input = new Uint8Array(chunkIn);
const output = new DataView(chunkOut);

/** Divisions by a level, as multiplications in 12-bit fixed point: 255 / level, then 30 / level. */
const RECIPROCALS = new Int32Array(512).map((_, i) => Math.round(((i < 256 ? 255 : 30) << 12) / (i & 255)));

/**
 * Hue, saturation and value as `[height, width, 3]` bytes, equal to OpenCV's: hue is in units of 2° from 0 to 179
 * (red 0, green 60, blue 120), and the others run from 0 to 255.
 */
export function toHsv(image: ImageInput): Bitmap {
  const pixels = imagePixels('image', image);
  const red = redOffset(pixels);
  return convertColors(pixels, 3, (count) => hsvChunk(count, pixels.channels, red));
}

/** Which channel is greatest changes from pixel to pixel, so masks choose here where branches would mispredict. */
function hsvChunk(count: number, step: number, red: number): void {
  for (let to = 0, at = 0, end = (3 * count) | 0; to < end; to += 3, at = (at + step) | 0) {
    const r = input[(at + red) | 0];
    const g = input[(at + 1) | 0];
    const b = input[(at + 2 - red) | 0];
    const blueOverGreen = (g - b) >> 31;
    const swap = (g - b) & blueOverGreen;
    const high = g - swap;
    const low = b + swap;
    const notRed = (r - high) >> 31;
    const value = r - ((r - high) & notRed);
    const chroma = value - low - ((r - low) & ((r - low) >> 31));
    const greenSixths = b - r + 2 * chroma;
    const otherSixths = greenSixths ^ ((greenSixths ^ (r - g + 4 * chroma)) & blueOverGreen);
    const sixths = (g - b) ^ (((g - b) ^ otherSixths) & notRed);
    const hue = (Math.imul(sixths, RECIPROCALS[256 | chroma]) + 2048) >> 12;
    const saturation = (Math.imul(chroma, RECIPROCALS[value]) + 2048) >> 12;
    output.setInt32(to, (hue + (180 & (hue >> 31))) | (saturation << 8) | (value << 16), true);
  }
}
