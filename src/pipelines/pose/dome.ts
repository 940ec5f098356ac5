import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { median } from '../../core/median.js';

/*
 * In perspective, any ellipsoid's inverse depth is a plane plus a dome over its outline:
 *
 *   h(u, v) = level + slopeU u + slopeV v + rise √q,   q = 1 + qu u + qv v − quu u² − quv u v − qvv v²
 *
 * Here u and v map the outline found in the photo to the unit circle, and h is scaled to the fruit's radius.
 * q starts as that outline, and the depth may correct it.
 */

/** level, slopeU, slopeV, rise, qu, qv, quu, quv, qvv. */
export type Dome = number[];

export interface DomeSample {
  u: number;
  v: number;
  height: number;
}

export interface DomeFit {
  dome: Dome;
  inliers: DomeSample[];
  /** The robust standard deviation of the residuals, in radii. */
  noise: number;
}

/** How far each term is expected to stray from where it starts. */
const SPREAD: Dome = [10, 1, 1, 0.15, 0.06, 0.06, 0.1, 0.15, 0.1];
const TERMS = SPREAD.length;
const STEPS = 8;
/** Neighbouring depth pixels share their errors, so no surface counts for more samples than this. */
const INDEPENDENT_SAMPLES = 400;
const MIN_NOISE = 0.01;
const MAD_TO_SIGMA = 1.4826;
const TUKEY_WIDTH = 4;
/** Nearer the rim than this, the dome's slope is too steep to trust. */
const MIN_Q = 0.04;

/**
 * Gauss–Newton with Tukey's weights, which give leaves, background and flying pixels no say.
 * @param rise - The half-depth that is expected, in radii.
 */
export function fitDome(samples: readonly DomeSample[], rise: number): DomeFit {
  const start = [0, 0, 0, rise, 0, 0, 1, 0, 1];
  const dome = [...start];
  const residualsOf = () => samples.map((sample) => sample.height - heightAt(dome, sample));
  dome[0] = densest(residualsOf());
  let noise = Infinity;
  let inliers: DomeSample[] = [];
  for (let step = 0; step < STEPS; step++) {
    const residuals = residualsOf();
    const sizes = residuals.map(Math.abs).filter((size) => size < Math.min(TUKEY_WIDTH * noise, 0.6));
    noise = Math.max(MAD_TO_SIGMA * median(sizes) || 0, MIN_NOISE);
    const weights = residuals.map(
      (residual) => Math.max(0, 1 - (residual / (TUKEY_WIDTH * noise)) ** 2) ** 2,
    );
    inliers = samples.filter((_, i) => weights[i] > 0);
    const trust = Math.min(1, INDEPENDENT_SAMPLES / inliers.length) / noise ** 2;
    const change = solveStep(
      dome,
      start,
      samples,
      residuals,
      weights.map((weight) => trust * weight),
    );
    change.forEach((amount, term) => (dome[term] += amount));
  }
  return { dome, inliers, noise };
}

/** The middle of the shortest range that holds two fifths of the values. */
function densest(values: number[]): number {
  const sorted = Float64Array.from(values).sort();
  const span = Math.floor(0.4 * sorted.length);
  let best = 0;
  for (let i = 1; i + span < sorted.length; i++) {
    if (sorted[i + span] - sorted[i] < sorted[best + span] - sorted[best]) best = i;
  }
  return sorted[best + (span >> 1)];
}

function outlineAt(dome: Dome, { u, v }: DomeSample): number {
  return 1 + u * (dome[4] - dome[6] * u - dome[7] * v) + v * (dome[5] - dome[8] * v);
}

function heightAt(dome: Dome, sample: DomeSample): number {
  return (
    dome[0] +
    dome[1] * sample.u +
    dome[2] * sample.v +
    dome[3] * Math.sqrt(Math.max(outlineAt(dome, sample), 0))
  );
}

function solveStep(
  dome: Dome,
  start: Dome,
  samples: readonly DomeSample[],
  residuals: number[],
  weights: number[],
): number[] {
  const normal = new Float64Array(TERMS * TERMS);
  const right = dome.map((value, term) => (start[term] - value) / SPREAD[term] ** 2);
  samples.forEach((sample, i) => {
    const q = outlineAt(dome, sample);
    if (weights[i] === 0 || q < MIN_Q) return;
    const { u, v } = sample;
    const root = Math.sqrt(q);
    const gain = dome[3] / (2 * root);
    const gradient = [1, u, v, root, gain * u, gain * v, -gain * u * u, -gain * u * v, -gain * v * v];
    for (let row = 0; row < TERMS; row++) {
      const weighted = weights[i] * gradient[row];
      right[row] += weighted * residuals[i];
      for (let column = 0; column <= row; column++)
        normal[row * TERMS + column] += weighted * gradient[column];
    }
  });
  const system = SPREAD.map((spread, row) =>
    SPREAD.map((_, column) => {
      return (
        normal[Math.max(row, column) * TERMS + Math.min(row, column)] + (row === column ? spread ** -2 : 0)
      );
    }),
  );
  return new CholeskyDecomposition(system).solve(Matrix.columnVector(right)).to1DArray();
}
