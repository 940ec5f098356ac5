import type { Point3, Quaternion } from './types.js';
import { add3, cross3, dot3, scale3 } from './vector3.js';

/** Unit length, and w >= 0 so that one rotation has one spelling. */
export function unitQuaternion({ x, y, z, w }: Quaternion): Quaternion {
  const length = Math.hypot(x, y, z, w) * (w < 0 ? -1 : 1);
  return { x: x / length, y: y / length, z: z / length, w: w / length };
}

export function rotate(rotation: Quaternion, vector: Point3): Point3 {
  const twice = scale3(cross3(rotation, vector), 2);
  return add3(add3(vector, twice, rotation.w), cross3(rotation, twice));
}

/** The rotation `inner`, then `outer`. */
export function multiplyQuaternions(outer: Quaternion, inner: Quaternion): Quaternion {
  const vector = add3(add3(cross3(outer, inner), inner, outer.w), outer, inner.w);
  return unitQuaternion({ ...vector, w: outer.w * inner.w - dot3(outer, inner) });
}

/** The rotation about a fraction `t` of the shorter way from `a` to `b`. */
export function blendQuaternions(a: Quaternion, b: Quaternion, t: number): Quaternion {
  const share = dot3(a, b) + a.w * b.w < 0 ? -t : t;
  return unitQuaternion({ ...add3(scale3(a, 1 - t), b, share), w: a.w * (1 - t) + b.w * share });
}

/** The rotation that takes +x and +z to two unit vectors at right angles. */
export function quaternionFromAxes(x: Point3, z: Point3): Quaternion {
  const y = cross3(z, x);
  // Each row is the quaternion times one of its own parts; the largest part loses no digits.
  const rows = [
    [1 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y],
    [y.x + x.y, 1 - x.x + y.y - z.z, z.y + y.z, z.x - x.z],
    [z.x + x.z, z.y + y.z, 1 - x.x - y.y + z.z, x.y - y.x],
    [y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z],
  ];
  const diagonal = rows.map((row, i) => row[i]);
  const best = rows[diagonal.indexOf(Math.max(...diagonal))];
  return unitQuaternion({ x: best[0], y: best[1], z: best[2], w: best[3] });
}
