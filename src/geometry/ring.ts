import type { Point } from '../core/types.js';

/** Checked points as x0, y0, x1, y1, … As a polygon, the last joins the first. */
export type Ring = Float64Array;

export function toRing(points: readonly Point[]): Ring {
  return Float64Array.from(points.flatMap(({ x, y }) => [x, y]));
}

/** The shoelace area: positive if the ring turns from +x towards +y. */
export function signedArea(ring: ArrayLike<number>): number {
  // Measuring from the first vertex keeps small polygons far from the origin exact.
  const firstX = ring[0];
  const firstY = ring[1];
  let twice = 0;
  for (let i = 2, lastX = 0, lastY = 0; i < ring.length; i += 2) {
    const x = ring[i] - firstX;
    const y = ring[i + 1] - firstY;
    twice += lastX * y - lastY * x;
    lastX = x;
    lastY = y;
  }
  return twice / 2;
}

/** Twice the signed area of the triangle a, b, c: positive if the path turns from +x towards +y at b. */
export function turn(ax: number, ay: number, bx: number, by: number, cx: number, cy: number): number {
  return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
}

/** The squared distance from x, y to the segment between the vertices at offsets `start` and `end`. */
export function squaredSegmentDistance(x: number, y: number, ring: Ring, start: number, end: number): number {
  const dx = ring[end] - ring[start];
  const dy = ring[end + 1] - ring[start + 1];
  const px = x - ring[start];
  const py = y - ring[start + 1];
  const along = px * dx + py * dy;
  const squaredLength = dx * dx + dy * dy;
  if (along <= 0) return px * px + py * py;
  if (along >= squaredLength) return (px - dx) ** 2 + (py - dy) ** 2;
  return (px * dy - py * dx) ** 2 / squaredLength;
}
