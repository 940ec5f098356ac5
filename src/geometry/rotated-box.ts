import { checkNumber, checkPoint } from '../core/checks.js';
import type { Box, Point, Size } from '../core/types.js';
import { boxAround } from './half-pixel.js';
import { add, scale, unitVector } from './vector.js';

/** A rectangle at any angle, in pixels. */
export interface RotatedBox extends Size {
  center: Point;
  /** Of the side called `width`, in radians from +x towards +y. */
  angle: number;
}

export function isRotatedBox(box: RotatedBox): boolean {
  const { center, width, height, angle } = box ?? {};
  return [center?.x, center?.y, width, height, angle].every(Number.isFinite) && width >= 0 && height >= 0;
}

export function checkRotatedBox(name: string, box: RotatedBox): RotatedBox {
  if (isRotatedBox(box)) return box;
  checkPoint(`${name}.center`, box?.center);
  checkNumber(`${name}.width`, box.width, 0);
  checkNumber(`${name}.height`, box.height, 0);
  checkNumber(`${name}.angle`, box.angle);
  return box;
}

/** A rotated box's four corners, clockwise on screen, from the one that is top left at angle 0. */
export function rotatedBoxCorners(box: RotatedBox): [Point, Point, Point, Point] {
  const { center, width, height, angle } = checkRotatedBox('box', box);
  const along = unitVector(angle);
  const across = { x: -along.y, y: along.x };
  const corner = (u: number, v: number) =>
    add(center, add(scale(along, u * width), scale(across, v * height)));
  return [corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)];
}

/** The smallest upright box that holds a rotated one. */
export function rotatedBoxBounds(box: RotatedBox): Box {
  const { center, width, height, angle } = checkRotatedBox('box', box);
  const cos = Math.abs(Math.cos(angle));
  const sin = Math.abs(Math.sin(angle));
  return boxAround(center, width * cos + height * sin, width * sin + height * cos);
}
