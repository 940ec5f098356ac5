import { checkNumber, checkOptions } from '../core/checks.js';
import { borrowPoints } from '../core/points.js';
import type { PointsInput } from '../core/types.js';
import { toPointList, type PointList } from './point-list.js';
import type { PathOptions } from './polygon-measures.js';
import { squaredSegmentDistance, type Ring } from './ring.js';

/** Options of `simplifyPolygon`. */
export interface SimplifyOptions extends PathOptions {
  /**
   * How far a dropped point may lie from the result, in pixels.
   * @default 1
   */
  tolerance?: number;
}

/** Below this depth stretches are halved instead, since a spiral would peel off one corner at a time. */
const MAX_DEPTH = 32;

/**
 * A polygon or path with fewer of its own points, none of the others further from it than the tolerance (Douglas
 * and Peucker, "Algorithms for the reduction of the number of points required to represent a digitized line", 1973).
 */
export function simplifyPolygon(polygon: PointsInput, options: SimplifyOptions = {}): PointList {
  const { tolerance = 1, closed = true } = checkOptions(options);
  const limit = checkNumber('tolerance', tolerance, 0) ** 2;
  const ring = borrowPoints('polygon', polygon);
  if (ring.length <= 2) return toPointList(ring.slice());
  const last = ring.length - 2;
  // A polygon starts at the point furthest from its first, which is a corner wherever tracing happened to begin.
  if (closed) startAt(ring, farthest(ring, 0, ring.length, 0));
  const kept: number[] = [];

  /** Adds the points to keep from offset `start` up to but not including `end`, which may be the first again. */
  const keepCorners = (start: number, end: number, depth: number): void => {
    const corner = farthest(ring, start, end, end % ring.length);
    if (squaredSegmentDistance(ring[corner], ring[corner + 1], ring, start, end % ring.length) <= limit) {
      kept.push(ring[start], ring[start + 1]);
      return;
    }
    const split = depth < MAX_DEPTH ? corner : ((start + end) >> 2) << 1;
    keepCorners(start, split, depth + 1);
    keepCorners(split, end, depth + 1);
  };

  keepCorners(0, closed ? ring.length : last, 0);
  if (!closed) kept.push(ring[last], ring[last + 1]);
  return toPointList(new Float64Array(kept));
}

/** Turns a ring in place, by three reversals. */
function startAt(ring: Ring, offset: number): void {
  ring.subarray(0, offset).reverse();
  ring.subarray(offset).reverse();
  ring.reverse();
}

/** Of the points from offset `start` up to `end`, the one furthest from the segment `start` to `segmentEnd`. */
function farthest(ring: Ring, start: number, end: number, segmentEnd: number): number {
  const startX = ring[start];
  const startY = ring[start + 1];
  const length = Math.sqrt((ring[segmentEnd] - startX) ** 2 + (ring[segmentEnd + 1] - startY) ** 2);
  const cos = length > 0 ? (ring[segmentEnd] - startX) / length : 1;
  const sin = length > 0 ? (ring[segmentEnd + 1] - startY) / length : 0;
  let best = start;
  let greatest = 0;
  for (let i = start + 2; i < end; i += 2) {
    const x = ring[i] - startX;
    const y = ring[i + 1] - startY;
    const across = x * sin - y * cos;
    const beyond = Math.abs(x * cos + y * sin - length / 2) - length / 2;
    const distance = beyond > 0 ? across * across + beyond * beyond : across * across;
    if (distance > greatest) {
      greatest = distance;
      best = i;
    }
  }
  return best;
}
