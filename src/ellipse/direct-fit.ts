import type { Ellipse } from '../core/types.js';
import type { Ring } from '../geometry/ring.js';
import { ellipseOfForm, type QuadraticForm } from './quadratic-form.js';
import { scatterOf, whiteningOf, type Scatter, type Whitening } from './scatter.js';

/** The ellipse of least algebraic distance. */
export interface DirectFit {
  ellipse: Ellipse;
  /** The variance of the angle for each unit of variance in the mean of ρ² − 1, where ρ is 1 on the ellipse. */
  angleGain: number;
}

/** Five points are the fewest that determine an ellipse. */
export const MIN_POINTS = 5;

/** The conic S + pP + rR + du + ev = 0 (see `Scatter`), which is an ellipse when p² + r² < 1. */
interface Solution {
  p: number;
  r: number;
  /** The eigenvalue, which rises with the residual. */
  lambda: number;
  determinant: number;
}

// Both are in whitened units, so neither depends on the points' size, place or count.
const NEARLY_PARABOLA = 1e-5;
const NEARLY_SINGULAR = 1e-6;

/** Undefined if the points single out no ellipse. The fit is affine invariant, so whitening only adds precision. */
export function directFit(points: Ring): DirectFit | undefined {
  const whitening = whiteningOf(points);
  if (!whitening) return undefined;
  const scatter = scatterOf(points, whitening);
  const solution = solve(scatter);
  const { p, r } = solution;
  const roundness = 1 - p * p - r * r;
  if (!(roundness > NEARLY_PARABOLA && solution.determinant > NEARLY_SINGULAR)) return undefined;

  const d = -(scatter.su + p * scatter.pu + r * scatter.ru);
  const e = -(scatter.sv + p * scatter.pv + r * scatter.rv);
  const u = (r * e - (1 - p) * d) / (2 * roundness);
  const v = (r * d - (1 + p) * e) / (2 * roundness);
  const level = 2 - (d * u + e * v) / 2;
  const { meanX, meanY, uX, vX, vY } = whitening;
  const center = { x: meanX + u / uX, y: meanY + (v - (u / uX) * vX) / vY };
  const form = unwhiten(whitening, 1, p, r);
  return {
    ellipse: ellipseOfForm(center, form, level),
    angleGain: level * level * angleVariance(form, whitening, scatter, solution),
  };
}

/**
 * Of the three eigenvalues only the largest gives an ellipse. It is the last root of a concave function, so Newton's
 * method from above descends to it without overshooting.
 */
function solve({ ss, sp, sr, pp, pr, rr }: Scatter): Solution {
  for (let lambda = ss, round = 0; ; round++) {
    const determinant = (pp + lambda) * (rr + lambda) - pr * pr;
    const p = (pr * sr - (rr + lambda) * sp) / determinant;
    const r = (pr * sp - (pp + lambda) * sr) / determinant;
    const step = (lambda - ss - sp * p - sr * r) / (1 - p * p - r * r);
    if (!(step > 1e-15) || round === 60) return { p, r, lambda, determinant };
    lambda -= step;
  }
}

/** The quadratic part of sS + pP + rR, in x and y. */
function unwhiten({ uX, vX, vY }: Whitening, s: number, p: number, r: number): QuadraticForm {
  return {
    a: (s + p) * uX * uX + 2 * r * uX * vX + (s - p) * vX * vX,
    b: 2 * vY * (r * uX + (s - p) * vX),
    c: (s - p) * vY * vY,
  };
}

/** Carries the least-squares covariance of p and r through to the angle, ½ atan2(−b, c − a). */
function angleVariance(
  { a, b, c }: QuadraticForm,
  whitening: Whitening,
  { pp, pr, rr }: Scatter,
  { lambda, determinant }: Solution,
): number {
  const turnBy = (change: QuadraticForm) =>
    ((a - c) * change.b - b * (change.a - change.c)) / (2 * ((a - c) ** 2 + b * b));
  const byP = turnBy(unwhiten(whitening, 0, 1, 0));
  const byR = turnBy(unwhiten(whitening, 0, 0, 1));
  return ((rr + lambda) * byP * byP - 2 * pr * byP * byR + (pp + lambda) * byR * byR) / determinant;
}
