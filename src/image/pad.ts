import { checkInteger, checkOptions } from '../core/checks.js';
import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import { toBitmap, type Bitmap, type Fill } from './bitmap.js';
import { copyRegion } from './crop.js';

/** Pixels to add: one number for every side, or a number for each side that gets any. */
export type Padding = number | { top?: number; right?: number; bottom?: number; left?: number };

/** Options of `pad`. */
export interface PadOptions {
  /**
   * The colour of the new pixels.
   * @default 0
   */
  fill?: Fill;
}

/** A copy of an image or mask with a border of one colour. */
export function pad(image: ImageInput, padding: Padding, options: PadOptions = {}): Bitmap {
  const pixels = imagePixels('image', image);
  const [top, right, bottom, left] = (['top', 'right', 'bottom', 'left'] as const).map((side) =>
    typeof padding === 'object' && padding !== null && !Array.isArray(padding)
      ? checkInteger(`padding.${side}`, padding[side] ?? 0, 0)
      : checkInteger('padding', padding as number, 0),
  );
  const region = { x1: -left, y1: -top, x2: pixels.width + right, y2: pixels.height + bottom };
  return toBitmap(copyRegion(pixels, region, checkOptions(options).fill ?? 0));
}
