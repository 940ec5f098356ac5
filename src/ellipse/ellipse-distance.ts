import { checkPoint } from '../core/checks.js';
import type { Ellipse, Point } from '../core/types.js';
import { cross, dot, subtract, unitVector } from '../geometry/vector.js';
import { checkEllipse } from './checks.js';

/**
 * The distance from a point to the nearest point on an ellipse, in pixels: negative inside it. In the ellipse's own
 * axes that point is (a² x / (s + a² − b²), b² y / s), for the one s > 0 that puts it on the ellipse.
 */
export function ellipseDistance(ellipse: Ellipse, point: Point): number {
  const { center, semiMajor: a, semiMinor: b, angle } = checkEllipse('ellipse', ellipse);
  const offset = subtract(checkPoint('point', point), center);
  const axis = unitVector(angle);
  const x = Math.abs(dot(axis, offset));
  // On the major axis itself s may be 0.
  const y = Math.max(Math.abs(cross(axis, offset)), b * Number.EPSILON);
  const focal = a * a - b * b;
  // The condition is convex in s, so Newton's method from below climbs to its root.
  for (let s = Math.max(b * y, a * x - focal); ;) {
    const u = (a * x) / (s + focal);
    const v = (b * y) / s;
    const step = (u * u + v * v - 1) / (2 * ((u * u) / (s + focal) + (v * v) / s));
    if (!(step > s * 1e-15)) return Math.sign(s - b * b) * Math.hypot(x - a * u, y - b * v);
    s += step;
  }
}
