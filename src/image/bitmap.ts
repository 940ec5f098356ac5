import ndarray, { type NdArray } from 'ndarray';
import { checkInteger, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import type { Pixels } from '../core/pixels.js';
import type { Size } from '../core/types.js';

/** An image as the library returns it: `[height, width]` if grey, else `[height, width, channels]` in RGB order. */
export type Bitmap = NdArray<Uint8Array>;

/** A level from 0 to 255 for every channel (alpha stays opaque unless it is listed), or one per channel in RGB order. */
export type Fill = number | readonly number[];

/** Dense black pixels in RGB order. */
export function blankPixels(size: Size, channels: number): Pixels {
  const { width, height } = checkSize('size', size);
  const rowStride = width * channels;
  return { data: new Uint8Array(rowStride * height), width, height, channels, order: 'rgb', rowStride };
}

/** Dense pixels in RGB order, all of one colour. */
export function filledPixels(size: Size, channels: number, fill: Fill): Pixels {
  const levels = fillLevels(fill, channels);
  const pixels = blankPixels(size, channels);
  const { data } = pixels;
  if (levels.every((level) => level === levels[0])) {
    if (levels[0] !== 0) data.fill(levels[0]);
  } else if (data.length > 0) {
    data.set(levels);
    for (let done = channels; done < data.length; done *= 2) data.copyWithin(done, 0, done);
  }
  return pixels;
}

/** Checks a fill, and spells it out as one level per channel. */
export function fillLevels(fill: Fill, channels: number): number[] {
  const colors = Math.min(channels, 3);
  const levels = typeof fill === 'number' ? Array(colors).fill(fill) : fill;
  if (!Array.isArray(levels) || (levels.length !== colors && levels.length !== channels)) {
    throw invalidArgument('fill', `a level, or ${channels} of them`, fill);
  }
  return [...levels, 255].slice(0, channels).map((level) => checkInteger('fill', level, 0, 255));
}

/** A view of the pixels in an integer rectangle that lies inside them. */
export function subPixels(pixels: Pixels, left: number, top: number, { width, height }: Size): Pixels {
  const data = pixels.data.subarray(top * pixels.rowStride + left * pixels.channels);
  return { ...pixels, data, width, height };
}

/** Whether the first channel is blue. */
export function isBgr({ order, channels }: Pixels): boolean {
  return order === 'bgr' && channels > 1;
}

/** Copies pixels to a target of the same size and channels, in RGB order. */
export function copyPixels(source: Pixels, target: Pixels): void {
  const { data, height, channels, rowStride } = source;
  const length = source.width * channels;
  for (let y = 0; y < height; y++) {
    target.data.set(data.subarray(y * rowStride, y * rowStride + length), y * target.rowStride);
  }
  if (isBgr(source)) swapRedAndBlue(target);
}

export function swapRedAndBlue({ data, width, height, channels, rowStride }: Pixels): void {
  for (let y = 0; y < height; y++) {
    for (let at = y * rowStride, end = at + width * channels; at < end; at += channels) {
      const first = data[at];
      data[at] = data[at + 2];
      data[at + 2] = first;
    }
  }
}

/** An ndarray over pixels that are in RGB order. */
export function toBitmap({ data, width, height, channels, rowStride }: Pixels): Bitmap {
  return channels === 1
    ? ndarray(data, [height, width], [rowStride, 1])
    : ndarray(data, [height, width, channels], [rowStride, channels, 1]);
}
