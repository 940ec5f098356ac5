import type { Point } from '../core/types.js';

// Points as vectors. Nothing here checks its input.

export function add(a: Point, b: Point): Point {
  return { x: a.x + b.x, y: a.y + b.y };
}

export function subtract(a: Point, b: Point): Point {
  return { x: a.x - b.x, y: a.y - b.y };
}

export function scale({ x, y }: Point, factor: number): Point {
  return { x: x * factor, y: y * factor };
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

/** Positive when `b` is turned from `a` in the sense of +x towards +y. */
export function cross(a: Point, b: Point): number {
  return a.x * b.y - a.y * b.x;
}

export function norm({ x, y }: Point): number {
  return Math.sqrt(x * x + y * y);
}

export function distance(a: Point, b: Point): number {
  return norm(subtract(a, b));
}

/** The unit vector along `vector`. A zero vector stays zero. */
export function normalize(vector: Point): Point {
  return scale(vector, 1 / (norm(vector) || 1));
}

/** The point a fraction `t` of the way from `a` to `b`. */
export function lerp(a: Point, b: Point, t: number): Point {
  return { x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t };
}

/** The unit vector at `angle` radians from +x towards +y. */
export function unitVector(angle: number): Point {
  return { x: Math.cos(angle), y: Math.sin(angle) };
}

/** The angle in [0, π) of the undirected line at `angle` radians. */
export function axisAngle(angle: number): number {
  return ((angle % Math.PI) + Math.PI) % Math.PI;
}
