import type { Ellipse, Point } from '../core/types.js';
import { axisAngle } from '../geometry/vector.js';

/** The polynomial a x² + b xy + c y². */
export interface QuadraticForm {
  a: number;
  b: number;
  c: number;
}

/** The ellipse on which a positive definite form, measured from `center`, equals `level`. */
export function ellipseOfForm(center: Point, { a, b, c }: QuadraticForm, level: number): Ellipse {
  const steepest = (a + c + Math.sqrt((a - c) ** 2 + b * b)) / 2;
  const flattest = Math.min(steepest, (a * c - (b * b) / 4) / steepest);
  return {
    center,
    semiMajor: Math.sqrt(level / flattest),
    semiMinor: Math.sqrt(level / steepest),
    angle: axisAngle(Math.atan2(-b, c - a) / 2),
  };
}

/** The form that, measured from the ellipse's centre, equals 1 on it. */
export function formOfEllipse({ semiMajor, semiMinor, angle }: Ellipse): QuadraticForm {
  const cos = Math.cos(angle);
  const sin = Math.sin(angle);
  const along = 1 / semiMajor ** 2;
  const across = 1 / semiMinor ** 2;
  return {
    a: along * cos * cos + across * sin * sin,
    b: 2 * (along - across) * cos * sin,
    c: along * sin * sin + across * cos * cos,
  };
}
