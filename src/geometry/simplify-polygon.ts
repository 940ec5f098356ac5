import { checkNumber } from '../core/checks.js';
import { flatPoints } from '../core/points.js';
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
export function simplifyPolygon(
  polygon: PointsInput,
  { tolerance = 1, closed = true }: SimplifyOptions = {},
): PointList {
  const limit = checkNumber('tolerance', tolerance, 0) ** 2;
  const ring = flatPoints('polygon', polygon);
  if (ring.length <= 2) return toPointList(ring);
  const kept: number[] = [];
  if (closed) {
    // Start at the point furthest from the first, which is a corner wherever tracing happened to begin.
    const corner = farthest(ring, 0, ring.length, 0);
    const loop = new Float64Array(ring.length + 2);
    loop.set(ring.subarray(corner));
    loop.set(ring.subarray(0, corner + 2), ring.length - corner);
    keepCorners(loop, 0, ring.length, limit, 0, kept);
  } else {
    keepCorners(ring, 0, ring.length - 2, limit, 0, kept);
    kept.push(...ring.subarray(-2));
  }
  return toPointList(new Float64Array(kept));
}

/** Adds the points to keep from offset `start` up to but not including `end`. */
function keepCorners(
  path: Ring,
  start: number,
  end: number,
  limit: number,
  depth: number,
  kept: number[],
): void {
  const corner = farthest(path, start, end, end);
  if (squaredSegmentDistance(path[corner], path[corner + 1], path, start, end) <= limit) {
    kept.push(path[start], path[start + 1]);
    return;
  }
  const split = depth < MAX_DEPTH ? corner : ((start + end) >> 2) << 1;
  keepCorners(path, start, split, limit, depth + 1, kept);
  keepCorners(path, split, end, limit, depth + 1, kept);
}

/** Of the points from offset `start` up to `end`, the one furthest from the segment `start` to `segmentEnd`. */
function farthest(path: Ring, start: number, end: number, segmentEnd: number): number {
  let best = start;
  let greatest = 0;
  for (let i = start + 2; i < end; i += 2) {
    const distance = squaredSegmentDistance(path[i], path[i + 1], path, start, segmentEnd);
    if (distance > greatest) {
      greatest = distance;
      best = i;
    }
  }
  return best;
}
