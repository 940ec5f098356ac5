import { checkChoice, checkOptions, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { imagePixels, type Pixels } from '../core/pixels.js';
import type { ImageInput, Size } from '../core/types.js';
import { areaRows } from './area-rows.js';
import { blankPixels, isBgr, swapRedAndBlue, toBitmap, type Bitmap } from './bitmap.js';
import { filterRows } from './filter-rows.js';
import { cubicFilter, triangleFilter } from './filters.js';
import { linearRows, linearSampling, straddleSampling } from './linear-rows.js';
import { centerSamples, cornerSamples, nearestRows } from './nearest-rows.js';
import { writeRows, type RowSource } from './rows.js';

/**
 * How new pixels are made. `nearest`, `linear` and `area` are OpenCV's; `pillow-linear` and `pillow-bicubic` are
 * Pillow's, which antialias. `nearest-exact` samples at pixel centres, and so does not shift a mask.
 */
export type Interpolation =
  'nearest' | 'nearest-exact' | 'linear' | 'area' | 'pillow-linear' | 'pillow-bicubic';

export const INTERPOLATIONS: readonly Interpolation[] = [
  'nearest',
  'nearest-exact',
  'linear',
  'area',
  'pillow-linear',
  'pillow-bicubic',
];

/** Options of `resize`. */
export interface ResizeOptions {
  /**
   * How new pixels are made. Class maps need `nearest-exact` or `nearest`.
   * @default 'linear'
   */
  interpolation?: Interpolation;
}

/** An image or mask stretched to `size` pixels. Each channel, alpha too, is resized by itself. */
export function resize(image: ImageInput, size: Size, options: ResizeOptions = {}): Bitmap {
  const pixels = imagePixels('image', image);
  const resized = blankPixels(size, pixels.channels);
  resizeInto(pixels, resized, checkOptions(options).interpolation);
  return toBitmap(resized);
}

/** Stretches pixels over a target with the same channels, in RGB order. */
export function resizeInto(pixels: Pixels, target: Pixels, interpolation?: Interpolation): void {
  if (target.width === 0 || target.height === 0) return;
  writeRows(resizedRows(pixels, target, interpolation), target);
  if (isBgr(pixels)) swapRedAndBlue(target);
}

/** The rows of the pixels at another size, in their own channel order. */
export function resizedRows(pixels: Pixels, size: Size, interpolation: Interpolation = 'linear'): RowSource {
  const { width, height } = checkSize('size', size, 1);
  checkChoice('interpolation', interpolation, INTERPOLATIONS);
  if (pixels.width === 0 || pixels.height === 0) {
    throw invalidArgument('image', 'at least one pixel', { width: pixels.width, height: pixels.height });
  }
  switch (width === pixels.width && height === pixels.height ? 'nearest' : interpolation) {
    case 'nearest':
      return nearestRows(pixels, cornerSamples(pixels.width, width), cornerSamples(pixels.height, height));
    case 'nearest-exact':
      return nearestRows(pixels, centerSamples(pixels.width, width), centerSamples(pixels.height, height));
    case 'linear':
      return linearRows(pixels, width, height, linearSampling);
    case 'area':
      return width > pixels.width || height > pixels.height
        ? linearRows(pixels, width, height, straddleSampling)
        : areaRows(pixels, width, height);
    case 'pillow-linear':
      return filterRows(pixels, width, height, triangleFilter);
    case 'pillow-bicubic':
      return filterRows(pixels, width, height, cubicFilter);
  }
}
