import { invalidArgument } from '../core/errors.js';
import type { Pixels } from '../core/pixels.js';
import { blankPixels, toBitmap, type Bitmap } from './bitmap.js';
import { rowWindows, writeRows } from './rows.js';

/**
 * Fills `row` with packed pixels (see `RowSource`), from those that lie `step` bytes apart from `start` on. Each
 * conversion brings its own loop, since a loop that calls several per-pixel functions inlines none of them.
 */
export type RowConverter = (view: DataView, start: number, step: number, row: Int32Array) => void;

/** A new image with `channels` channels, converted row by row. */
export function convertColors(pixels: Pixels, channels: number, convert: RowConverter): Bitmap {
  const converted = blankPixels(pixels, channels);
  const windowOf = rowWindows(pixels);
  if (pixels.width > 0) {
    writeRows((y, row) => {
      const { view, start } = windowOf(y, y);
      convert(view, start, pixels.channels, row);
    }, converted);
  }
  return toBitmap(converted);
}

export function checkColor(pixels: Pixels): Pixels {
  if (pixels.channels > 1) return pixels;
  throw invalidArgument('image channels', '3 or 4, for colour', pixels.channels);
}

/** The bit at which red lies in a packed colour pixel. Blue lies at 16 minus that. */
export function redShift(pixels: Pixels): number {
  return checkColor(pixels).order === 'bgr' ? 16 : 0;
}
