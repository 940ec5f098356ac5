import type { Annotation } from '../../labels/types.js';
import { errorsByScore, type Outcome } from '../../metrics/errors-by-score.js';
import type { Figures } from '../figures.js';
import type { EvaluationDetails } from '../types.js';

/** How bad one photo's predictions are. */
export interface Verdict {
  /** 0 if all is right. It ranks the photos of one task. */
  fault: number;
  summary: string;
}

/** One task's way to score. A `Part` is the few numbers that are kept of a photo. */
export interface Scorer<Part extends Verdict = Verdict> {
  /** Whether predictions with this label are scored. */
  knows(label: string): boolean;
  measure(truth: Annotation, predicted: Annotation): Part;
  /** Returns the function that scores a sample, which lists photos by index, some of them more than once. */
  figures(parts: Part[]): (sample: number[]) => Figures;
  details(parts: Part[]): EvaluationDetails;
  notes?(parts: Part[]): string[];
}

export function errorRates(outcomes: Outcome[]): Figures {
  const { betterHalf, worseHalf } = errorsByScore(outcomes);
  return { errorRateBetterHalf: betterHalf, errorRateWorseHalf: worseHalf };
}

/** Such as "2 missed, 1 false". */
export function tally(counts: Record<string, number>): string {
  return Object.entries(counts)
    .flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []))
    .join(', ');
}
