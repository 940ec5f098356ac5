import { imagePixels } from '../core/pixels.js';
import type { ImageInput, Size } from '../core/types.js';
import { filledPixels, toBitmap, type Bitmap, type Fill } from './bitmap.js';
import { cropPixels } from './crop.js';
import {
  letterboxTransform,
  type LetterboxTransform,
  type LetterboxTransformOptions,
} from './letterbox-transform.js';
import { resizeInto, type ResizeOptions } from './resize.js';

/** The grey that YOLO models are trained to see as padding. */
export const LETTERBOX_FILL = 114;

/** Options of `letterbox`. */
export interface LetterboxOptions extends LetterboxTransformOptions, ResizeOptions {
  /**
   * The colour of the padding.
   * @default 114
   */
  fill?: Fill;
}

/** A letterboxed image, and the transform that maps results in it back to the original. */
export interface Letterboxed {
  image: Bitmap;
  transform: LetterboxTransform;
}

/** Fits an image into `size` pixels with its proportions kept, and pads the rest. */
export function letterbox(image: ImageInput, size: Size, options: LetterboxOptions = {}): Letterboxed {
  const pixels = imagePixels('image', image);
  const transform = letterboxTransform(pixels, size, options);
  const frame = filledPixels(transform.size, pixels.channels, options.fill ?? LETTERBOX_FILL);
  resizeInto(pixels, cropPixels(frame, transform.content), options.interpolation);
  return { image: toBitmap(frame), transform };
}
