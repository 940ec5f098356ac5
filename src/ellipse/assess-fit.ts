import type { Ring } from '../geometry/ring.js';
import { MIN_POINTS, type DirectFit } from './direct-fit.js';
import type { EllipseFit } from './types.js';

/** Points are sorted into this many bins round the ellipse, by a stand-in for their angle that needs no arctangent. */
const BINS = 64;
const BINS_PER_SECTOR = 4;
/** The standard deviation of a direction that is uniform over half a turn. */
const UNKNOWN_ANGLE = Math.PI / Math.sqrt(12);
/** Keeps rounding from lending an exact circle a direction. */
const LEAST_VARIANCE = 1e-20;

/** For each bin, its count and its sum of residuals. Shared, since allocating them takes as long as a small fit. */
const bins = new Float64Array(2 * BINS);

/** Measures how well the points that a fit was made from bear it out. */
export function assessFit(points: Ring, { ellipse, angleGain }: DirectFit): EllipseFit {
  const { center, semiMajor, semiMinor, angle } = ellipse;
  const { x: centerX, y: centerY } = center;
  const uX = Math.cos(angle) / semiMajor;
  const uY = Math.sin(angle) / semiMajor;
  const vX = -Math.sin(angle) / semiMinor;
  const vY = Math.cos(angle) / semiMinor;
  const flatness = (semiMinor / semiMajor) ** 2;
  let squaredDistances = 0;
  let squaredResiduals = 0;
  bins.fill(0);
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i] - centerX;
    const y = points[i + 1] - centerY;
    const u = x * uX + y * uY;
    // The nudge gives a point at the very centre a direction.
    const v = x * vX + y * vY + 1e-100;
    const squaredRadius = u * u + v * v;
    const excess = Math.sqrt(squaredRadius) - 1;
    squaredDistances += (excess * excess * squaredRadius) / (u * u * flatness + v * v);
    squaredResiduals += (squaredRadius - 1) * (squaredRadius - 1);
    const half = (15.999999 * (1 - u / (Math.abs(u) + Math.abs(v)))) | 0;
    const bin = v < 0 ? BINS - 1 - half : half;
    bins[2 * bin]++;
    bins[2 * bin + 1] += squaredRadius - 1;
  }
  const count = points.length / 2;
  const variance = Math.max(
    squaredResiduals / Math.max(1, count - MIN_POINTS),
    sectorVariance() / count,
    LEAST_VARIANCE,
  );
  const deviation = Math.sqrt((angleGain * variance) / count);
  return {
    ellipse,
    rmsError: semiMinor * Math.sqrt(squaredDistances / count),
    arcCoverage: coverage(Math.max(1 / 16, 2 / count)),
    angleUncertainty: deviation < UNKNOWN_ANGLE ? deviation : UNKNOWN_ANGLE,
  };
}

/**
 * Neighbours on a real outline err together, so more of them is not more evidence. Summing residuals by sector
 * before squaring allows for that (the method of batch means).
 */
function sectorVariance(): number {
  let squares = 0;
  let sectors = 0;
  for (let first = 0; first < BINS; first += BINS_PER_SECTOR) {
    let count = 0;
    let sum = 0;
    for (let bin = first; bin < first + BINS_PER_SECTOR; bin++) {
      count += bins[2 * bin];
      sum += bins[2 * bin + 1];
    }
    if (count > 0) sectors++;
    squares += sum * sum;
  }
  return (squares * sectors) / Math.max(1, sectors - MIN_POINTS);
}

/** What is left of a turn without the gaps that are wider than `widest`. */
function coverage(widest: number): number {
  let seen = 1;
  let previous = -1;
  while (bins[2 * (previous + BINS)] === 0) previous--;
  for (let bin = 0; bin < BINS; bin++) {
    if (bins[2 * bin] === 0) continue;
    const gap = bin > previous + 1 ? (turnAt(bin) - turnAt(previous + 1) + 1) % 1 : 0;
    if (gap > widest) seen -= gap;
    previous = bin;
  }
  return seen;
}

/** Where a bin starts, in turns from −½ to ½. */
function turnAt(bin: number): number {
  const signed = ((bin + 1.5 * BINS) % BINS) - BINS / 2;
  const u = 1 - Math.abs(signed) / (BINS / 4);
  return Math.atan2((signed < 0 ? -1 : 1) * (1 - Math.abs(u)), u) / (2 * Math.PI);
}
