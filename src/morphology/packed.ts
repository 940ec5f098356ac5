import { checkLimit } from '../core/limits.js';
import type { Point, Size } from '../core/types.js';

/**
 * Several pixels to a word, the leftmost in the lowest bits, inside a margin. The margin to the left of a row is
 * the end of the row before it.
 */
export interface Packed extends Size {
  words: Int32Array;
  /** Words from one row to the next. */
  stride: number;
  /** The word that holds pixel (0, 0). */
  origin: number;
  /** The words of the image and its margin. `words` may have room for several such planes. */
  planeLength: number;
}

/** All zero, at `depth` bits a pixel, with at least `margin` pixels on every side. */
export function blankPacked({ width, height }: Size, depth: number, margin: Point, planes: number): Packed {
  const marginPixels = (width + 2 * margin.x) * (height + 2 * margin.y) - width * height;
  checkLimit('the margin round the frame', marginPixels, 'pixels');
  const stride = Math.ceil(((width + 2 * margin.x) * depth) / 32);
  // Spare words at both ends let the whole array be shifted by a kernel's width.
  const spare = Math.ceil((2 * margin.x * depth) / 32) + 3;
  const planeLength = (height + 2 * margin.y) * stride + 2 * spare;
  // A loop over one array is twice as quick as a loop over several.
  const words = new Int32Array(planes * planeLength);
  return { words, width, height, stride, origin: spare + margin.y * stride, planeLength };
}
