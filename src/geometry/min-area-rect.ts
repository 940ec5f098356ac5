import { borrowPoints } from '../core/points.js';
import type { PointsInput, Result } from '../core/types.js';
import { hullRing } from './hull-ring.js';
import type { Ring } from './ring.js';
import type { RotatedBox } from './rotated-box.js';
import { axisAngle } from './vector.js';

/**
 * The smallest rectangle round the points, with `width >= height` and its angle in [0, π) (Toussaint, "Solving
 * geometric problems with the rotating calipers", 1983). Points on a line give a height of 0.
 */
export function minAreaRect(points: PointsInput): Result<{ box: RotatedBox }, 'no-points'> {
  const hull = hullRing(borrowPoints('points', points));
  if (hull.length === 0) return { ok: false, reason: 'no-points' };
  let box = { center: { x: hull[0], y: hull[1] }, width: 0, height: 0, angle: 0 };
  if (hull.length === 2) return { ok: true, box };

  let leastArea = Infinity;
  for (let edge = 0, front = 0, side = 0, back = 0; edge < hull.length; edge += 2) {
    const x = hull[edge];
    const y = hull[edge + 1];
    const next = (edge + 2) % hull.length;
    const length = Math.sqrt((hull[next] - x) ** 2 + (hull[next + 1] - y) ** 2);
    const cos = (hull[next] - x) / length;
    const sin = (hull[next + 1] - y) / length;
    front = advance(hull, front, cos, sin);
    side = advance(hull, edge === 0 ? front : side, -sin, cos);
    back = advance(hull, edge === 0 ? side : back, -cos, -sin);
    const ahead = (hull[front] - x) * cos + (hull[front + 1] - y) * sin;
    const behind = (hull[back] - x) * cos + (hull[back + 1] - y) * sin;
    const width = ahead - behind;
    const height = Math.max(0, (hull[side + 1] - y) * cos - (hull[side] - x) * sin);
    if (width * height >= leastArea) continue;
    leastArea = width * height;
    const along = (ahead + behind) / 2;
    box = {
      center: { x: x + along * cos - (height / 2) * sin, y: y + along * sin + (height / 2) * cos },
      width: Math.max(width, height),
      height: Math.min(width, height),
      angle: axisAngle(width >= height ? Math.atan2(sin, cos) : Math.atan2(cos, -sin)),
    };
  }
  return { ok: true, box };
}

/** Walks on round the hull for as long as that loses no ground in the direction dx, dy. */
function advance(hull: Ring, from: number, dx: number, dy: number): number {
  let at = from;
  for (;;) {
    const next = (at + 2) % hull.length;
    if (next === from || (hull[next] - hull[at]) * dx + (hull[next + 1] - hull[at + 1]) * dy < 0) return at;
    at = next;
  }
}
