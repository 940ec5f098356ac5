import type { Pixels } from '../core/pixels.js';

// ITU-R BT.601 in OpenCV's 15-bit fixed point. Green has the rest.
const RED = 9798;
const BLUE = 3735;

/** The weight that `luma` gives the first channel. */
export function firstWeight({ order }: Pixels): number {
  return order === 'bgr' ? BLUE : RED;
}

/** The grey level of a pixel whose first channel has this weight. */
export function luma(first: number, green: number, last: number, weight: number): number {
  return (
    ((Math.imul(first, weight) +
      Math.imul(green, 0x8000 - RED - BLUE) +
      Math.imul(last, RED + BLUE - weight) +
      0x4000) |
      0) >>
    15
  );
}
