import type { Histogram, Unit } from './types.js';

/** Every headline figure's words and unit. */
export const FIGURES = {
  precision: ['Precision', 'fraction'],
  recall: ['Recall', 'fraction'],
  ap50: ['mAP at IoU 0.5', 'fraction'],
  ap75: ['mAP at IoU 0.75', 'fraction'],
  ap: ['mAP at IoU 0.5 to 0.95', 'fraction'],
  postureAccuracy: ['Posture right', 'fraction'],
  frontRecall: ['Front fruit called front', 'fraction'],
  angleError: ['Angle error (AE)', 'degrees'],
  headRootAccuracy: ['Head and root right (CA)', 'fraction'],
  distanceError: ['Distance error (DE)', 'pixels'],
  distanceErrorOverLength: ['Distance error over length', 'fraction'],
  stalkRecall: ['Stalk recall', 'fraction'],
  woodPrecision: ['Wood precision', 'fraction'],
  cutRecall: ['Cut recall', 'fraction'],
  cutPrecision: ['Cut precision', 'fraction'],
  mIoU: ['mIoU', 'fraction'],
  mPA: ['mPA', 'fraction'],
  pixelAccuracy: ['Pixel accuracy', 'fraction'],
  boundaryIoU: ['Boundary IoU', 'fraction'],
  clDice: ['clDice', 'fraction'],
  errorRateBetterHalf: ['Wrong, of the better-scored half', 'fraction'],
  errorRateWorseHalf: ['Wrong, of the worse-scored half', 'fraction'],
} as const satisfies Record<string, [string, Unit]>;

export type Figures = Partial<Record<keyof typeof FIGURES, number | null>>;

const BINS = 20;

export function histogram(
  label: string,
  unit: Unit,
  max: number,
  values: readonly (number | null)[],
): Histogram {
  const counts = new Array<number>(BINS).fill(0);
  for (const value of values)
    if (value !== null) counts[Math.min(Math.floor((BINS * value) / max), BINS - 1)]++;
  return { label, unit, max, counts };
}

export function degrees(radians: number | null): number | null {
  return radians && (radians * 180) / Math.PI;
}

export function formatValue(value: number | null, unit: Unit = 'fraction'): string {
  if (value === null) return '–';
  return unit === 'fraction' ? value.toFixed(3) : value.toFixed(1) + (unit === 'degrees' ? '°' : ' px');
}
