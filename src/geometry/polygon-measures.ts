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
  for (
    let end = closed ? 0 : 2, start = closed ? ring.length - 2 : 0;
    end < ring.length;
    start = end, end += 2
  ) {
    length += Math.sqrt((ring[end] - ring[start]) ** 2 + (ring[end + 1] - ring[start + 1]) ** 2);
  }
  return length;
}
