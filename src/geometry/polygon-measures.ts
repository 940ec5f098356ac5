import { checkOptions } from '../core/checks.js';
import { borrowPoints } from '../core/points.js';
import type { PointsInput } from '../core/types.js';
import { signedArea } from './ring.js';

/** Options of functions that take a polygon or an open path. */
export interface PathOptions {
  /**
   * Whether the last point joins the first.
   * @default true
   */
  closed?: boolean;
}

/**
 * The area that a polygon encloses, in square pixels. A contour runs through its border pixels' centres, so this
 * is less than their count: 81 for a block of 10 × 10.
 */
export function polygonArea(polygon: PointsInput): number {
  return Math.abs(signedArea(borrowPoints('polygon', polygon)));
}

/** The length of a polygon's outline or of a path, in pixels. */
export function polygonLength(polygon: PointsInput, options: PathOptions = {}): number {
  const { closed = true } = checkOptions(options);
  const ring = borrowPoints('polygon', polygon);
  let length = 0;
  if (ring.length === 0) return length;
  const start = closed ? ring.length - 2 : 0;
  for (let i = 0, x = ring[start], y = ring[start + 1]; i < ring.length; i += 2) {
    const dx = x - (x = ring[i]);
    const dy = y - (y = ring[i + 1]);
    length += Math.sqrt(dx * dx + dy * dy);
  }
  return length;
}
