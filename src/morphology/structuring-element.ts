import { checkChoice, checkInteger } from '../core/checks.js';
import { toNdArray } from '../core/grid.js';
import type { Mask } from '../core/types.js';

/** The most pixels on a side of a kernel. */
export const MAX_KERNEL_SIDE = 4096;

/** The shapes that `structuringElement` makes. */
export type KernelShape = 'rect' | 'ellipse' | 'cross';

/**
 * A kernel for `erode`, `dilate` and their relatives, with the same pixels as OpenCV's `getStructuringElement`.
 * @param width In pixels, from 1 to 4,096. Odd sides give a kernel with a true centre.
 * @param height In pixels; the same as `width` if left out.
 */
export function structuringElement(shape: KernelShape, width: number, height: number = width): Mask {
  checkChoice('shape', shape, ['rect', 'ellipse', 'cross']);
  checkInteger('width', width, 1, MAX_KERNEL_SIDE);
  checkInteger('height', height, 1, MAX_KERNEL_SIDE);
  const data = new Uint8Array(width * height);
  const centerX = width >> 1;
  const centerY = height >> 1;
  for (let y = 0; y < height; y++) {
    const reach = rowReach(shape, y - centerY, centerX, centerY);
    data.fill(1, y * width + centerX - reach, y * width + Math.min(centerX + reach + 1, width));
  }
  return toNdArray({ data, width, height });
}

/** How far the row at `dy` from the centre extends to either side. */
function rowReach(shape: KernelShape, dy: number, radiusX: number, radiusY: number): number {
  if (shape === 'rect') return radiusX;
  if (shape === 'cross') return dy === 0 ? radiusX : 0;
  return radiusY === 0 ? 0 : Math.round(radiusX * Math.sqrt(1 - (dy / radiusY) ** 2));
}
