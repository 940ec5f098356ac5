import { checkBox, checkNumber, checkPoint } from '../core/checks.js';
import type { Box, Point } from '../core/types.js';

// Points count from the first pixel's centre and boxes from its corner. Only this file converts between them.

/** A coordinate counted from the image's edge, as one counted from the first pixel's centre. */
export function edgeToCenter(coordinate: number): number {
  return coordinate - 0.5;
}

/** A coordinate counted from the first pixel's centre, as one counted from the image's edge. */
export function centerToEdge(coordinate: number): number {
  return coordinate + 0.5;
}

/** The middle of a box as a point, in pixels: the box round the first pixel has its centre at 0, 0. */
export function boxCenter(box: Box): Point {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  return { x: edgeToCenter((x1 + x2) / 2), y: edgeToCenter((y1 + y2) / 2) };
}

/** The box of `width` by `height` pixels whose {@link boxCenter} is `center`. It is square without a height. */
export function boxAround(center: Point, width: number, height = width): Box {
  const x = centerToEdge(checkPoint('center', center).x);
  const y = centerToEdge(center.y);
  const halfWidth = checkNumber('width', width, 0) / 2;
  const halfHeight = checkNumber('height', height, 0) / 2;
  return { x1: x - halfWidth, y1: y - halfHeight, x2: x + halfWidth, y2: y + halfHeight };
}

/** Whether a point lies inside a box or on its edge. */
export function boxContains(box: Box, point: Point): boolean {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  const x = centerToEdge(checkPoint('point', point).x);
  const y = centerToEdge(point.y);
  return x >= x1 && x <= x2 && y >= y1 && y <= y2;
}
