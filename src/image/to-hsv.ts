import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import type { Bitmap } from './bitmap.js';
import { convertColors, redShift } from './convert-colors.js';

/** Divisions by a level, as multiplications in 12-bit fixed point: 255 / level, then 30 / level. */
const RECIPROCALS = new Int32Array(512).map((_, i) => Math.round(((i < 256 ? 255 : 30) << 12) / (i & 255)));

/**
 * Hue, saturation and value as `[height, width, 3]` bytes, equal to OpenCV's: hue is in units of 2° from 0 to 179
 * (red 0, green 60, blue 120), and the others run from 0 to 255.
 */
export function toHsv(image: ImageInput): Bitmap {
  const pixels = imagePixels('image', image);
  const red = redShift(pixels);
  return convertColors(pixels, 3, (view, start, step, row) => hsvRow(view, start, step, red, row));
}

/** Which channel is greatest changes from pixel to pixel, so masks choose here where branches would mispredict. */
function hsvRow(view: DataView, start: number, step: number, red: number, row: Int32Array): void {
  for (let x = 0, at = start; x < row.length; x++, at = (at + step) | 0) {
    const pixel = view.getInt32(at, true);
    const r = (pixel >> red) & 255;
    const g = (pixel >> 8) & 255;
    const b = (pixel >> (16 - red)) & 255;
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
    row[x] = (hue + (180 & (hue >> 31))) | (saturation << 8) | (value << 16);
  }
}
