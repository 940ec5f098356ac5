import { borrowPoints } from '../core/points.js';
import type { PointsInput, Result } from '../core/types.js';
import type { Ring } from '../geometry/ring.js';
import { assessFit } from './assess-fit.js';
import { directFit, MIN_POINTS } from './direct-fit.js';
import type { EllipseFit, FitFailure } from './types.js';

/**
 * The ellipse a x² + b xy + c y² + d x + e y + f = 0 that minimises the sum of that polynomial's squares over the
 * points, subject to 4ac − b² = 1 (Halíř and Flusser, "Numerically stable direct least squares fitting of ellipses",
 * 1998). The points, in pixels, may come in any order. It matches OpenCV's `fitEllipseDirect`.
 */
export function fitEllipse(points: PointsInput): Result<EllipseFit, FitFailure> {
  return fitRing(borrowPoints('points', points));
}

export function fitRing(points: Ring): Result<EllipseFit, FitFailure> {
  if (points.length < 2 * MIN_POINTS) return { ok: false, reason: 'too-few-points' };
  const fit = directFit(points);
  return fit ? { ok: true, ...assessFit(points, fit) } : { ok: false, reason: 'degenerate' };
}
