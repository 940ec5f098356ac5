import { checkInteger, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import type { MaskInput } from '../core/types.js';
import { accumulate, listOf, measureAll, sums, type Accumulator, type Metric } from './accumulator.js';
import { maskPair } from './mask-pair.js';
import { mean, ratio, sum } from './statistics.js';

/** Options of `segmentationMetrics`. */
export interface SegmentationMetricsOptions {
  /**
   * How many classes there are, background included, or their names by class id.
   * With two, a mask that holds only 0 and 255 is read as background and foreground.
   * @default 2
   */
  classes?: number | readonly string[];
  /**
   * Pixels whose truth has this value are dropped, and counted in `ignored`.
   * @default none
   */
  ignore?: number;
}

/** One class's figures, as fractions. A figure is null where its denominator is 0. */
export interface ClassSegmentationMetrics {
  classId: number;
  /** Its name in `classes`, or else its id. */
  name: string;
  /** How many pixels truly have this class. */
  pixels: number;
  precision: number | null;
  /** Also called the class's pixel accuracy. */
  recall: number | null;
  iou: number | null;
  dice: number | null;
}

/** Figures from one confusion matrix over all photos, as fractions. They are null if no pixel was judged. */
export interface SegmentationMetrics {
  /** The mean IoU of the classes that truth or prediction holds, background included. */
  mIoU: number | null;
  /** The mean recall of the classes that truth holds, background included. */
  mPA: number | null;
  /** The share of all pixels that are right. */
  pixelAccuracy: number | null;
  perClass: ClassSegmentationMetrics[];
  /** Pixel counts, as `confusion[true class][predicted class]`. */
  confusion: number[][];
  /** How many pixels were dropped for the `ignore` value. */
  ignored: number;
}

/**
 * Scores class maps: IoU = TP / (TP + FP + FN), and mPA is the mean of TP / (TP + FN).
 * Takes one photo's masks, or a list with one mask a photo.
 */
export function segmentationMetrics(
  predicted: MaskInput | readonly MaskInput[],
  truth: MaskInput | readonly MaskInput[],
  options?: SegmentationMetricsOptions,
): SegmentationMetrics {
  return measureAll(segmentationMetric(options), listOf(predicted), listOf(truth));
}

/** `segmentationMetrics`, photo by photo. */
export function createSegmentationAccumulator(
  options?: SegmentationMetricsOptions,
): Accumulator<MaskInput, MaskInput, SegmentationMetrics> {
  return accumulate(segmentationMetric(options));
}

/** Its data is the confusion matrix row by row, and then a row for the ignored pixels. */
export function segmentationMetric(
  options: SegmentationMetricsOptions = {},
): Metric<MaskInput, MaskInput, SegmentationMetrics> {
  const { classes = 2, ignore } = checkOptions(options);
  const count = checkInteger(
    'classes',
    Array.isArray(classes) ? classes.length : (classes as number),
    1,
    256,
  );
  const names = Array.from({ length: count }, (_, id) => String(Array.isArray(classes) ? classes[id] : id));
  if (ignore !== undefined) checkInteger('ignore', ignore, 0, 255);
  return {
    ...sums(count * (count + 1)),
    settings: { metric: 'segmentation', names, ignore },
    measure(predicted, truth) {
      const [predictedGrid, truthGrid] = maskPair(predicted, truth);
      return confusionOf(countValuePairs(predictedGrid.data, truthGrid.data), count, ignore);
    },
    summarize: (counts) => summarize(counts, names),
  };
}

/** Pixel counts by `256 × true value + predicted value`. Masks come in long runs, so it counts those. */
function countValuePairs(predicted: Uint8Array, truth: Uint8Array): Map<number, number> {
  const bins = new Uint32Array(256 * 256);
  const seen: number[] = [];
  for (let start = 0, end = 0; start < truth.length; start = end) {
    const trueValue = truth[start];
    const predictedValue = predicted[start];
    do end++;
    while (end < truth.length && truth[end] === trueValue && predicted[end] === predictedValue);
    const bin = (trueValue << 8) | predictedValue;
    if (bins[bin] === 0) seen.push(bin);
    bins[bin] += end - start;
  }
  return new Map(seen.map((bin) => [bin, bins[bin]]));
}

function confusionOf(pairs: Map<number, number>, classes: number, ignore: number | undefined): number[] {
  const judged = [...pairs.keys()].filter((bin) => bin >> 8 !== ignore);
  const trueClass = classReader('truth', new Set(judged.map((bin) => bin >> 8)), classes);
  const predictedClass = classReader('predicted', new Set(judged.map((bin) => bin & 255)), classes);
  const counts = new Array<number>(classes * (classes + 1)).fill(0);
  for (const [bin, pixels] of pairs) {
    const cell =
      bin >> 8 === ignore ? classes * classes : classes * trueClass(bin >> 8) + predictedClass(bin & 255);
    counts[cell] += pixels;
  }
  return counts;
}

function classReader(name: string, values: Set<number>, classes: number): (value: number) => number {
  if (classes === 2 && [...values].every((value) => value === 0 || value === 255)) return Math.sign;
  const stray = [...values].find((value) => value >= classes);
  if (stray === undefined) return (value) => value;
  const hint = name === 'truth' ? ', or the value given as `ignore`' : '';
  throw invalidArgument(name, `class ids from 0 to ${classes - 1}${hint}`, stray);
}

function summarize(counts: number[], names: string[]): SegmentationMetrics {
  const confusion = names.map((_, row) => counts.slice(row * names.length, (row + 1) * names.length));
  const perClass = names.map((name, classId) => {
    const right = confusion[classId][classId];
    const pixels = sum(confusion[classId]);
    const claimed = sum(confusion.map((row) => row[classId]));
    return {
      classId,
      name,
      pixels,
      precision: ratio(right, claimed),
      recall: ratio(right, pixels),
      iou: ratio(right, pixels + claimed - right),
      dice: ratio(2 * right, pixels + claimed),
    };
  });
  return {
    mIoU: mean(perClass.map(({ iou }) => iou)),
    mPA: mean(perClass.map(({ recall }) => recall)),
    pixelAccuracy: ratio(sum(confusion.map((row, id) => row[id])), sum(confusion.map(sum))),
    perClass,
    confusion,
    ignored: counts[names.length ** 2],
  };
}
