import type { MaskInput } from '../core/types.js';
import { skeletonize } from '../morphology/skeletonize.js';
import { accumulate, listOf, measureAll, sums, type Accumulator, type Metric } from './accumulator.js';
import { countOverlap, maskPair } from './mask-pair.js';
import { harmonicMean, ratio } from './statistics.js';

/** How well centre lines agree, as fractions. A figure is null where it has no skeleton to measure. */
export interface CenterlineMetrics {
  /** The harmonic mean of the two below. */
  clDice: number | null;
  /** The share of the predicted skeleton that lies in the true mask. */
  precision: number | null;
  /** The share of the true skeleton that lies in the predicted mask. */
  recall: number | null;
}

/**
 * Centre-line Dice, which weighs a thin twig as much as a thick limb of the same length. Lengths are summed
 * over photos. Shit et al., "clDice: a Novel Topology-Preserving Loss Function", 2021.
 */
export function clDice(
  predicted: MaskInput | readonly MaskInput[],
  truth: MaskInput | readonly MaskInput[],
): CenterlineMetrics {
  return measureAll(clDiceMetric(), listOf(predicted), listOf(truth));
}

/** `clDice`, photo by photo. */
export function createClDiceAccumulator(): Accumulator<MaskInput, MaskInput, CenterlineMetrics> {
  return accumulate(clDiceMetric());
}

export function clDiceMetric(): Metric<MaskInput, MaskInput, CenterlineMetrics> {
  return {
    ...sums(4),
    settings: { metric: 'clDice' },
    measure(predicted, truth) {
      const [predictedGrid, truthGrid] = maskPair(predicted, truth);
      return [
        ...countOverlap(skeletonize(predicted).data, truthGrid.data),
        ...countOverlap(skeletonize(truth).data, predictedGrid.data),
      ];
    },
    summarize([predictedLength, inTruth, trueLength, inPrediction]) {
      const precision = ratio(inTruth, predictedLength);
      const recall = ratio(inPrediction, trueLength);
      const isEmpty = precision === null && recall === null;
      return { clDice: isEmpty ? null : harmonicMean(precision ?? 0, recall ?? 0), precision, recall };
    },
  };
}
