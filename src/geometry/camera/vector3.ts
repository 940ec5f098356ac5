import { invalidArgument } from '../../core/errors.js';
import type { Point3 } from './types.js';

export function checkPoint3(name: string, point: Point3): Point3 {
  if (Number.isFinite(point?.x) && Number.isFinite(point.y) && Number.isFinite(point.z)) return point;
  throw invalidArgument(name, 'a point with finite x, y and z', point);
}

/** `a + factor × b`. */
export function add3(a: Point3, b: Point3, factor = 1): Point3 {
  return { x: a.x + factor * b.x, y: a.y + factor * b.y, z: a.z + factor * b.z };
}

export function subtract3(a: Point3, b: Point3): Point3 {
  return add3(a, b, -1);
}

export function scale3({ x, y, z }: Point3, factor: number): Point3 {
  return { x: x * factor, y: y * factor, z: z * factor };
}

export function dot3(a: Point3, b: Point3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function cross3(a: Point3, b: Point3): Point3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

export function norm3(vector: Point3): number {
  return Math.sqrt(dot3(vector, vector));
}

export function distance3(a: Point3, b: Point3): number {
  return norm3(subtract3(a, b));
}

/** The unit vector along `vector`. A zero vector stays zero. */
export function normalize3(vector: Point3): Point3 {
  return scale3(vector, 1 / (norm3(vector) || 1));
}

/** The direction of the part of `vector` that is at right angles to the unit vector `axis`. */
export function across3(vector: Point3, axis: Point3): Point3 {
  return normalize3(add3(vector, axis, -dot3(vector, axis)));
}

export function toArray3({ x, y, z }: Point3): number[] {
  return [x, y, z];
}
