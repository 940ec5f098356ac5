import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import type { Bitmap } from './bitmap.js';
import { convertColors } from './convert-colors.js';
import { firstWeight, luma } from './luma.js';
import { pad } from './pad.js';

/** An image's grey levels, 0.299 R + 0.587 G + 0.114 B, as `[height, width]` bytes. A grey image is copied. */
export function toGray(image: ImageInput): Bitmap {
  const pixels = imagePixels('image', image);
  if (pixels.channels === 1) return pad(pixels, 0);
  const weight = firstWeight(pixels);
  return convertColors(pixels, 1, (view, start, step, row) => grayRow(view, start, step, weight, row));
}

function grayRow(view: DataView, start: number, step: number, weight: number, row: Int32Array): void {
  for (let x = 0, at = start; x < row.length; x++, at = (at + step) | 0) {
    row[x] = luma(view.getInt32(at, true), weight);
  }
}
