import { checkOptions } from '../core/checks.js';
import { imagePixels, type Pixels } from '../core/pixels.js';
import type { Box, ImageInput } from '../core/types.js';
import { boxSize, pixelBounds } from '../geometry/box.js';
import { copyPixels, filledPixels, isBgr, subPixels, toBitmap, type Bitmap, type Fill } from './bitmap.js';

/** Options of `crop`. */
export interface CropOptions {
  /**
   * The colour of the part of the box that lies outside the image.
   * @default that part is cut off
   */
  fill?: Fill;
}

/**
 * The pixels of an image or mask that a box touches. The result shares the image's memory where it can: it is a
 * copy only if something is filled in or channels are reordered.
 */
export function crop(image: ImageInput, box: Box, options: CropOptions = {}): Bitmap {
  const pixels = cropPixels(imagePixels('image', image), box, checkOptions(options).fill);
  return toBitmap(
    isBgr(pixels) ? copyRegion(pixels, { x1: 0, y1: 0, x2: pixels.width, y2: pixels.height }, 0) : pixels,
  );
}

/** As {@link crop}, but gives a frame, so that BGR pixels need no copy either. */
export function cropPixels(pixels: Pixels, box: Box, fill?: Fill): Pixels {
  const whole = pixelBounds(box);
  const isInside = whole.x1 >= 0 && whole.y1 >= 0 && whole.x2 <= pixels.width && whole.y2 <= pixels.height;
  if (fill !== undefined && !isInside) return copyRegion(pixels, whole, fill);
  const inside = pixelBounds(box, pixels);
  return subPixels(pixels, inside.x1, inside.y1, boxSize(inside));
}

/** A dense RGB copy of a region with integer edges, which may reach outside the pixels. */
export function copyRegion(pixels: Pixels, region: Box, fill: Fill): Pixels {
  const copy = filledPixels(boxSize(region), pixels.channels, fill);
  const inside = cropPixels(pixels, region);
  if (inside.width > 0) {
    copyPixels(inside, subPixels(copy, Math.max(0, -region.x1), Math.max(0, -region.y1), inside));
  }
  return copy;
}
