import type { Point } from '../../core/types.js';

// Points here lie on the plane z = 1 of the camera's frame.

const MAX_STEPS = 30;
const TOLERANCE = 1e-12;

/** Where the lens moves a point, with the map's symmetric Jacobian there. */
interface Distorted extends Point {
  xx: number;
  xy: number;
  yy: number;
}

export function distort({ x, y }: Point, coefficients: readonly number[]): Distorted {
  const [k1 = 0, k2 = 0, p1 = 0, p2 = 0, k3 = 0, k4 = 0, k5 = 0, k6 = 0] = coefficients;
  const r2 = x * x + y * y;
  const below = 1 + r2 * (k4 + r2 * (k5 + r2 * k6));
  const gain = (1 + r2 * (k1 + r2 * (k2 + r2 * k3))) / below;
  const slope = (k1 + r2 * (2 * k2 + 3 * r2 * k3) - gain * (k4 + r2 * (2 * k5 + 3 * r2 * k6))) / below;
  return {
    x: x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x),
    y: y * gain + 2 * p2 * x * y + p1 * (r2 + 2 * y * y),
    xx: gain + 2 * (x * x * slope + p1 * y) + 6 * p2 * x,
    xy: 2 * (x * y * slope + p1 * x + p2 * y),
    yy: gain + 2 * (y * y * slope + p2 * x) + 6 * p1 * y,
  };
}

/** Inverts `distort` by Newton's method. There is no answer past the radius at which the polynomial folds back. */
export function undistort(seen: Point, coefficients: readonly number[]): Point | undefined {
  let { x, y } = seen;
  for (let step = 0; step < MAX_STEPS; step++) {
    const moved = distort({ x, y }, coefficients);
    const { xx, xy, yy } = moved;
    const determinant = xx * yy - xy * xy;
    if (!(determinant > 0 && xx > 0)) return undefined;
    const dx = seen.x - moved.x;
    const dy = seen.y - moved.y;
    if (Math.abs(dx) + Math.abs(dy) < TOLERANCE) return { x, y };
    x += (yy * dx - xy * dy) / determinant;
    y += (xx * dy - xy * dx) / determinant;
  }
  return undefined;
}
