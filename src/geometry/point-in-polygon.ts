import { checkPoint } from '../core/checks.js';
import { borrowPoints } from '../core/points.js';
import type { Point, PointsInput } from '../core/types.js';
import { turn } from './ring.js';

/** Whether a point lies on a polygon's outline or, by the even-odd rule, inside it. */
export function pointInPolygon(point: Point, polygon: PointsInput): boolean {
  const { x, y } = checkPoint('point', point);
  const ring = borrowPoints('polygon', polygon);
  let isInside = false;
  if (ring.length === 0) return isInside;
  for (let end = 0, endY = ring[ring.length - 1]; end < ring.length; end += 2) {
    const startY = endY;
    endY = ring[end + 1];
    if ((startY - y) * (endY - y) > 0) continue;
    const start = (end || ring.length) - 2;
    const side = turn(ring[start], startY, ring[end], endY, x, y);
    if (side === 0 && (ring[start] - x) * (ring[end] - x) <= 0) return true;
    if (startY > y !== endY > y && side > 0 === endY > startY) isInside = !isInside;
  }
  return isInside;
}
