import type { Pixels } from '../core/pixels.js';

// ITU-R BT.601 in OpenCV's 15-bit fixed point. Green has the rest.
const RED = 9798;
const BLUE = 3735;

/** The weight that `luma` gives the first channel. */
export function firstWeight({ order }: Pixels): number {
  return order === 'bgr' ? BLUE : RED;
}

/** The grey level of a packed pixel. The weights sum to 1, which saves a multiplication. */
export function luma(pixel: number, first: number): number {
  const green = (pixel >> 8) & 255;
  const sum =
    Math.imul((pixel & 255) - green, first) + Math.imul(((pixel >> 16) & 255) - green, RED + BLUE - first);
  return green + (((sum + 0x4000) | 0) >> 15);
}
