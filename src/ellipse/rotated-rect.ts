import { checkNumber, checkPoint } from '../core/checks.js';
import type { Ellipse, Point, Size } from '../core/types.js';
import { axisAngle } from '../geometry/vector.js';
import { checkEllipse } from './checks.js';

/** OpenCV's `RotatedRect`, as its ellipse functions take and return it. */
export interface RotatedRect {
  center: Point;
  /** The whole axes, in pixels. */
  size: Size;
  /** Of the side called `width`, in degrees. */
  angle: number;
}

const DEGREE = Math.PI / 180;

/** An ellipse as OpenCV's fits spell it: `width` is the minor axis, and the angle is in [0°, 180°). */
export function ellipseToRotatedRect(ellipse: Ellipse): RotatedRect {
  const { center, semiMajor, semiMinor, angle } = checkEllipse('ellipse', ellipse);
  const size = { width: 2 * semiMinor, height: 2 * semiMajor };
  return { center: { ...center }, size, angle: axisAngle(angle + Math.PI / 2) / DEGREE };
}

/** The ellipse inscribed in one of OpenCV's rotated rectangles. Either side may be the longer. */
export function ellipseFromRotatedRect(rect: RotatedRect): Ellipse {
  const { x, y } = checkPoint('rect.center', rect?.center);
  const width = checkNumber('rect.size.width', rect.size?.width, 2 * Number.EPSILON);
  const height = checkNumber('rect.size.height', rect.size.height, 2 * Number.EPSILON);
  const degrees = checkNumber('rect.angle', rect.angle) + (width < height ? 90 : 0);
  return {
    center: { x, y },
    semiMajor: Math.max(width, height) / 2,
    semiMinor: Math.min(width, height) / 2,
    angle: axisAngle(degrees * DEGREE),
  };
}
