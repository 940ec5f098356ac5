import { errorsByScore, type Outcome } from '../../metrics/errors-by-score.js';
import type { EvaluatorOptions } from '../types.js';
import { createObjectScorer, type ObjectPart } from './objects.js';
import { errorRates, tally, type Scorer, type Verdict } from './scorer.js';

interface Part extends ObjectPart, Verdict {
  outcomes: Outcome[];
}

export function detectionScorer(
  classes: string[],
  options: EvaluatorOptions,
  minScore: number,
): Scorer<Part> {
  const objects = createObjectScorer(classes, options, minScore);
  return {
    knows: (label) => classes.includes(label),
    measure(truth, predicted) {
      const { part, pairs, missed } = objects.measure(truth, predicted);
      const outcomes = pairs.map((pair) => ({
        score: pair.predicted.score ?? 1,
        wrong: pair.truth?.label !== pair.predicted.label,
      }));
      const wrong = outcomes.filter((outcome) => outcome.wrong).length;
      const unfounded = pairs.filter((pair) => !pair.truth).length;
      const summary = tally({ missed, false: unfounded, 'of the wrong class': wrong - unfounded });
      return { ...part, outcomes, fault: missed + wrong, summary };
    },
    figures(parts) {
      const resample = objects.resampler(parts);
      return (sample) => {
        const { precision, recall, ap50, ap75, ap, iouThresholds } = resample(sample);
        const rates = errorRates(sample.flatMap((photo) => parts[photo].outcomes));
        return { precision, recall, ap50, ...(iouThresholds.length > 1 && { ap75, ap }), ...rates };
      };
    },
    details: (parts) => ({
      ...objects.details(parts),
      errorsByScore: errorsByScore(parts.flatMap(({ outcomes }) => outcomes)),
    }),
  };
}
