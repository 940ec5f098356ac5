import { checkInteger, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { byteGrid, dense } from '../core/grid.js';
import type { ArrayView, MaskInput } from '../core/types.js';
import { checkView } from '../core/view.js';
import { accumulate, listOf, measureAll, sums, type Accumulator, type Metric } from './accumulator.js';
import { mean } from './statistics.js';

/** Options of `segmentationLosses`. */
export interface SegmentationLossOptions {
  /**
   * How many classes there are, background included.
   * @default 2
   */
  classes?: number;
  /**
   * Pixels whose truth has this value are dropped.
   * @default none
   */
  ignore?: number;
}

/** The litchi paper's losses. They are null if no pixel was judged. */
export interface SegmentationLosses {
  /** The mean of −ln p over pixels, where p is the true class's probability; at most 100 a pixel. */
  crossEntropy: number | null;
  /** The mean of `diceByClass`. */
  dice: number | null;
  /** The sum of the two: the paper's CEDiceLoss. */
  combined: number | null;
  /** 1 − (2|X∩Y| + ε) / (|X| + |Y| + ε) on probabilities, with ε = 1e-6. */
  diceByClass: number[];
}

const EPSILON = 1e-6;
/** As in PyTorch's `BCELoss`, so that one pixel with probability 0 does not make the loss infinite. */
const MOST_SURPRISE = 100;

/** Cross-entropy, Dice and their sum, of `[height, width, classes]` probabilities against class maps. */
export function segmentationLosses(
  probabilities: ArrayView | readonly ArrayView[],
  truth: MaskInput | readonly MaskInput[],
  options?: SegmentationLossOptions,
): SegmentationLosses {
  return measureAll(lossMetric(options), listOf(probabilities), listOf(truth));
}

/** `segmentationLosses`, photo by photo. */
export function createLossAccumulator(
  options?: SegmentationLossOptions,
): Accumulator<ArrayView, MaskInput, SegmentationLosses> {
  return accumulate(lossMetric(options));
}

/** Its data is pixels and summed surprise, and then |X∩Y| and |X| + |Y| of each class. */
function lossMetric(options: SegmentationLossOptions = {}): Metric<ArrayView, MaskInput, SegmentationLosses> {
  const { classes = 2, ignore } = checkOptions(options);
  checkInteger('classes', classes, 2, 256);
  if (ignore !== undefined) checkInteger('ignore', ignore, 0, 255);
  return {
    ...sums(2 + 2 * classes),
    settings: { metric: 'losses', classes, ignore },
    measure(probabilities, truth) {
      const { data, width, height } = byteGrid('truth', truth);
      const shape = [height, width, classes];
      const expected = `a [height, width, classes] array of shape [${shape}]`;
      const view = checkView('probabilities', probabilities, [3], expected);
      if (`${view.shape}` !== `${shape}`) throw invalidArgument('probabilities', expected, probabilities);
      return sumLosses(dense(view, Float32Array), data, classes, ignore ?? -1);
    },
    summarize([pixels, surprise, ...byClass]) {
      if (pixels === 0) return { crossEntropy: null, dice: null, combined: null, diceByClass: [] };
      const diceByClass = Array.from(
        { length: classes },
        (_, id) => 1 - (2 * byClass[2 * id] + EPSILON) / (byClass[2 * id + 1] + EPSILON),
      );
      const crossEntropy = surprise / pixels;
      const dice = mean(diceByClass) ?? 0;
      return { crossEntropy, dice, combined: crossEntropy + dice, diceByClass };
    },
  };
}

function sumLosses(
  probabilities: Float32Array,
  truth: Uint8Array,
  classes: number,
  ignore: number,
): number[] {
  const totals = new Float64Array(2 + 2 * classes);
  for (let pixel = 0, at = 0; pixel < truth.length; pixel++, at += classes) {
    const trueClass = truth[pixel];
    if (trueClass === ignore) continue;
    if (trueClass >= classes) throw invalidArgument('truth', `class ids from 0 to ${classes - 1}`, trueClass);
    for (let id = 0; id < classes; id++) {
      const value = probabilities[at + id];
      if (!(value >= 0 && value <= 1)) throw invalidArgument('probabilities', '0 to 1, not logits', value);
      totals[3 + 2 * id] += value;
    }
    const ofTruth = probabilities[at + trueClass];
    totals[0]++;
    totals[1] += Math.min(-Math.log(ofTruth), MOST_SURPRISE);
    totals[2 + 2 * trueClass] += ofTruth;
    totals[3 + 2 * trueClass]++;
  }
  return Array.from(totals);
}
