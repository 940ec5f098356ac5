import { toNdArray, type Grid } from '../core/grid.js';
import type { Box, Point } from '../core/types.js';
import { boxAround, centerToEdge, edgeToCenter } from '../geometry/half-pixel.js';
import { simplifyPolygon } from '../geometry/simplify-polygon.js';
import { add, scale, unitVector } from '../geometry/vector.js';
import { findContours } from '../morphology/find-contours.js';
import { rleBounds } from './rle.js';
import type { Geometry } from './types.js';

const CIRCLE_SIDES = 48;

/** A polygon from x0, y0, x1, y1, …, which label files count from the image's edge. */
export function polygonFromEdges(values: readonly number[]): Point[] {
  return Array.from({ length: values.length >> 1 }, (_, i) => ({
    x: edgeToCenter(values[2 * i]),
    y: edgeToCenter(values[2 * i + 1]),
  }));
}

export function polygonToEdges(points: readonly Point[]): [x: number, y: number][] {
  return points.map(({ x, y }) => [centerToEdge(x), centerToEdge(y)]);
}

export function boxPolygon({ x1, y1, x2, y2 }: Box): Point[] {
  return polygonFromEdges([x1, y1, x2, y1, x2, y2, x1, y2]);
}

export function circlePolygon(center: Point, radius: number): Point[] {
  return Array.from({ length: CIRCLE_SIDES }, (_, i) =>
    add(center, scale(unitVector((2 * Math.PI * i) / CIRCLE_SIDES), radius)),
  );
}

/** The corners of each border of a mask. */
export function traceOutlines(grid: Grid): { points: Point[]; isHole: boolean }[] {
  return findContours(toNdArray(grid)).map(({ points: { data, shape }, isHole }) => {
    const at = (i: number, axis: number): number => data[2 * ((i + shape[0]) % shape[0]) + axis];
    const points: Point[] = [];
    for (let i = 0; i < shape[0]; i++) {
      const isStraight = [0, 1].every((axis) => at(i - 1, axis) + at(i + 1, axis) === 2 * at(i, axis));
      if (!isStraight || i === 0) points.push({ x: at(i, 0), y: at(i, 1) });
    }
    return { points, isHole };
  });
}

/** As `simplifyPolygon`, but as the point objects that shapes and JSON hold. */
export function simplifiedPoints(...input: Parameters<typeof simplifyPolygon>): Point[] {
  const kept = simplifyPolygon(...input);
  return Array.from({ length: kept.shape[0] }, (_, i) => ({ x: kept.get(i, 0), y: kept.get(i, 1) }));
}

/** The box round a shape. */
export function boundsOf(shape: Geometry): Box {
  switch (shape.kind) {
    case 'box':
      return shape.box;
    case 'mask':
      return rleBounds(shape.rle);
    case 'circle':
      return boxAround(shape.center, 2 * shape.radius);
    case 'point':
      return boxAround(shape.point, 0);
    default: {
      const width = shape.kind === 'line' ? (shape.width ?? 0) : 0;
      return enclose(shape.points.map((point) => boxAround(point, width)));
    }
  }
}

/** The box round one or more boxes. */
export function enclose(boxes: readonly Box[]): Box {
  return boxes.reduce((a, b) => ({
    x1: Math.min(a.x1, b.x1),
    y1: Math.min(a.y1, b.y1),
    x2: Math.max(a.x2, b.x2),
    y2: Math.max(a.y2, b.y2),
  }));
}
