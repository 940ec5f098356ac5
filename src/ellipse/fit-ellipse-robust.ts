import { checkInteger, checkOptions } from '../core/checks.js';
import { borrowPoints } from '../core/points.js';
import { seededRandom } from '../core/random.js';
import type { Ellipse, PointsInput, Result } from '../core/types.js';
import type { Ring } from '../geometry/ring.js';
import { directFit, MIN_POINTS } from './direct-fit.js';
import { fitRing } from './fit-ellipse.js';
import { formOfEllipse } from './quadratic-form.js';
import type { EllipseFit, FitFailure } from './types.js';

/** Options of `fitEllipseRobust`. */
export interface RobustFitOptions {
  /**
   * An integer that settles which samples are drawn.
   * @default 0
   */
  seed?: number;
}

/** An ellipse fitted to those points that agree on one. Its error and coverage are theirs alone. */
export interface RobustEllipseFit extends EllipseFit {
  /** The share of the points that were used, from about 0.6 to 1. */
  inlierShare: number;
}

/** The share of the points that is taken to lie on the ellipse. */
const TRUSTED = 0.6;
/** Points agree up to this multiple of the trusted ones' greatest distance: 2.5 standard deviations of clean noise. */
const TOLERANCE = 3;
/** With 40% outliers, about ten of the trials draw none. */
const TRIALS = 128;
/** Trials are judged on at most this many points. */
const JURY = 96;
const REFITS = 6;

/**
 * As {@link fitEllipse}, but up to 40% of the points may be something else, such as the edge of a leaf. Of seeded
 * five-point fits it takes the one nearest to 60% of the points (after Rousseeuw, "Least median of squares
 * regression", 1984), and refits to all that agree with it. It needs no tolerance in pixels.
 */
export function fitEllipseRobust(
  points: PointsInput,
  options: RobustFitOptions = {},
): Result<RobustEllipseFit, FitFailure> {
  return robustFitRing(borrowPoints('points', points), checkInteger('seed', checkOptions(options).seed ?? 0));
}

export function robustFitRing(points: Ring, seed = 0): Result<RobustEllipseFit, FitFailure> {
  const jury = spreadSample(points, JURY);
  // Any five points agree with their own ellipse, so a handful can outvote nothing.
  let ellipse = points.length / 2 >= 4 * MIN_POINTS ? bestTrial(jury, seededRandom(seed)) : undefined;
  let inliers = points;
  for (let refit = 0; refit < REFITS && ellipse; refit++) {
    const limit = TOLERANCE * trustedDistance(distancesTo(ellipse, jury));
    const agreeing = pointsWithin(points, ellipse, Math.max(limit, 1e-9 * ellipse.semiMajor));
    ellipse = directFit(agreeing)?.ellipse;
    if (ellipse) inliers = agreeing;
  }
  const fit = fitRing(inliers);
  return fit.ok ? { ...fit, inlierShare: inliers.length / points.length } : fit;
}

function bestTrial(jury: Ring, random: () => number): Ellipse | undefined {
  const count = jury.length / 2;
  const sample = new Float64Array(2 * MIN_POINTS);
  const distances = new Float64Array(count);
  let best: Ellipse | undefined;
  let bestDistance = Infinity;
  for (let trial = 0; trial < TRIALS; trial++) {
    for (let i = 0; i < sample.length; i += 2) {
      const at = 2 * Math.floor(random() * count);
      sample[i] = jury[at];
      sample[i + 1] = jury[at + 1];
    }
    const ellipse = directFit(sample)?.ellipse;
    if (!ellipse) continue;
    distancesTo(ellipse, jury, distances);
    // Counting tells a worse trial without the cost of sorting.
    let nearer = 0;
    for (let i = 0; i < count; i++) nearer += +(distances[i] < bestDistance);
    if (nearer < TRUSTED * count) continue;
    best = ellipse;
    bestDistance = trustedDistance(distances);
  }
  return best;
}

function spreadSample(points: Ring, most: number): Ring {
  const step = Math.max(1, points.length / 2 / most);
  const sample = new Float64Array(Math.min(points.length, 2 * most));
  return sample.map((_, i) => points[2 * Math.floor((i >> 1) * step) + (i & 1)]);
}

/** Sampson's distances: the conic's value over the length of its gradient. */
function distancesTo(
  ellipse: Ellipse,
  points: Ring,
  distances = new Float64Array(points.length / 2),
): Float64Array {
  const { a, b, c } = formOfEllipse(ellipse);
  const { x: centerX, y: centerY } = ellipse.center;
  for (let i = 0; i < distances.length; i++) {
    const x = points[2 * i] - centerX;
    const y = points[2 * i + 1] - centerY;
    const slopeX = 2 * a * x + b * y;
    const slopeY = b * x + 2 * c * y;
    distances[i] = Math.abs((slopeX * x + slopeY * y) / 2 - 1) / Math.sqrt(slopeX * slopeX + slopeY * slopeY);
  }
  return distances;
}

/** It sorts the distances in place. */
function trustedDistance(distances: Float64Array): number {
  return distances.sort()[Math.ceil(TRUSTED * distances.length) - 1];
}

function pointsWithin(points: Ring, ellipse: Ellipse, limit: number): Ring {
  const distances = distancesTo(ellipse, points);
  const near = new Float64Array(points.length);
  let length = 0;
  for (let i = 0; i < distances.length; i++) {
    if (distances[i] > limit) continue;
    near[length++] = points[2 * i];
    near[length++] = points[2 * i + 1];
  }
  return near.subarray(0, length);
}
