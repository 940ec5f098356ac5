import { checkChoice, checkList, checkNumber } from '../core/checks.js';
import { ratio } from './statistics.js';

/** One result that was judged. */
export interface Outcome {
  score: number;
  wrong: boolean;
}

/** Whether low scores warn of errors. Rates are fractions, and null with no results. */
export interface ErrorsByScore {
  /** The share of wrong results among the half with the higher scores. */
  betterHalf: number | null;
  /** The share of wrong results among the half with the lower scores. */
  worseHalf: number | null;
  /** For the best 5%, 10%, … 100% of the results: the lowest score among them, and the share that is wrong. */
  curve: { kept: number; score: number; errorRate: number }[];
}

const STEPS = 20;

/** Error rates of results sorted by score. Results with equal scores share their errors evenly. */
export function errorsByScore(outcomes: readonly Outcome[]): ErrorsByScore {
  for (const outcome of checkList('outcomes', outcomes)) {
    checkNumber('score', outcome?.score);
    checkChoice('wrong', outcome.wrong, [true, false]);
  }
  const sorted = outcomes.toSorted((a, b) => b.score - a.score);
  const { length } = sorted;
  const errorsBefore = new Float64Array(length + 1);
  for (let start = 0, end = 0; start < length; start = end) {
    let errors = 0;
    while (end < length && sorted[end].score === sorted[start].score) errors += Number(sorted[end++].wrong);
    for (let i = start + 1; i <= end; i++)
      errorsBefore[i] = errorsBefore[start] + (errors * (i - start)) / (end - start);
  }
  const half = Math.ceil(length / 2);
  return {
    betterHalf: ratio(errorsBefore[half], half),
    worseHalf: ratio(errorsBefore[length] - errorsBefore[half], length - half),
    curve: Array.from({ length: length && STEPS }, (_, step) => {
      const count = Math.ceil(((step + 1) * length) / STEPS);
      return { kept: count / length, score: sorted[count - 1].score, errorRate: errorsBefore[count] / count };
    }),
  };
}
