import { borrowPoints } from '../core/points.js';
import type { PointsInput } from '../core/types.js';
import { hullRing } from './hull-ring.js';
import { toPointList, type PointList } from './point-list.js';

/** The corners of the smallest convex polygon round the points, clockwise on screen from the leftmost. */
export function convexHull(points: PointsInput): PointList {
  return toPointList(hullRing(borrowPoints('points', points)));
}
