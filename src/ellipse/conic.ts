import { checkNumber } from '../core/checks.js';
import type { Ellipse, Result } from '../core/types.js';
import { checkEllipse } from './checks.js';
import { ellipseOfForm, formOfEllipse } from './quadratic-form.js';

/** The curve a x² + b xy + c y² + d x + e y + f = 0, with x and y in pixels. */
export interface Conic {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** An ellipse's equation, scaled so that its left side is −1 at the centre. */
export function ellipseToConic(ellipse: Ellipse): Conic {
  const { x, y } = checkEllipse('ellipse', ellipse).center;
  const { a, b, c } = formOfEllipse(ellipse);
  return { a, b, c, d: -2 * a * x - b * y, e: -b * x - 2 * c * y, f: a * x * x + b * x * y + c * y * y - 1 };
}

/** The ellipse that an equation describes, at any scale and sign. Other conics, and empty ones, have none. */
export function ellipseFromConic(conic: Conic): Result<{ ellipse: Ellipse }, 'not-an-ellipse'> {
  const given = (['a', 'b', 'c', 'd', 'e', 'f'] as const).map((key) =>
    checkNumber(`conic.${key}`, conic?.[key]),
  );
  const [a, b, c, d, e, f] = given.map((coefficient) => coefficient / (conic.a + conic.c));
  const determinant = 4 * a * c - b * b;
  const center = { x: (b * e - 2 * c * d) / determinant, y: (b * d - 2 * a * e) / determinant };
  const level = -f - (d * center.x + e * center.y) / 2;
  return determinant > 0 && level > 0 && level < Infinity
    ? { ok: true, ellipse: ellipseOfForm(center, { a, b, c }, level) }
    : { ok: false, reason: 'not-an-ellipse' };
}
