import type { Ellipse, Point } from '../core/types.js';
import { add, scale, subtract, unitVector } from '../geometry/vector.js';
import { checkEllipse } from './checks.js';

/** The two ends of the major axis, in pixels. The ellipse's angle points from the first to the second. */
export function ellipseEndpoints(ellipse: Ellipse): [Point, Point] {
  const { center, semiMajor, angle } = checkEllipse('ellipse', ellipse);
  const reach = scale(unitVector(angle), semiMajor);
  return [subtract(center, reach), add(center, reach)];
}
