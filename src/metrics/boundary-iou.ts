import { checkInteger, checkOptions } from '../core/checks.js';
import { toNdArray, type Grid } from '../core/grid.js';
import type { MaskInput } from '../core/types.js';
import { erode } from '../morphology/binary.js';
import { MAX_KERNEL_SIDE } from '../morphology/structuring-element.js';
import { accumulate, listOf, measureAll, sums, type Accumulator, type Metric } from './accumulator.js';
import { countOverlap, maskPair } from './mask-pair.js';
import { ratio } from './statistics.js';

/** Options of `boundaryIoU`. */
export interface BoundaryIoUOptions {
  /**
   * How far the boundary reaches into a mask, in whole pixels from 1 to 4,096.
   * @default 2% of the mask's diagonal, and at least 1
   */
  width?: number;
}

/**
 * The IoU of two masks' inner boundaries, summed over photos; null if both are empty. The frame counts as
 * an edge. Cheng et al., "Boundary IoU: Improving Object-Centric Image Segmentation Evaluation", 2021.
 */
export function boundaryIoU(
  predicted: MaskInput | readonly MaskInput[],
  truth: MaskInput | readonly MaskInput[],
  options?: BoundaryIoUOptions,
): number | null {
  return measureAll(boundaryIoUMetric(options), listOf(predicted), listOf(truth));
}

/** `boundaryIoU`, photo by photo. */
export function createBoundaryIoUAccumulator(
  options?: BoundaryIoUOptions,
): Accumulator<MaskInput, MaskInput, number | null> {
  return accumulate(boundaryIoUMetric(options));
}

export function boundaryIoUMetric(
  options: BoundaryIoUOptions = {},
): Metric<MaskInput, MaskInput, number | null> {
  const { width } = checkOptions(options);
  if (width !== undefined) checkInteger('width', width, 1, MAX_KERNEL_SIDE);
  return {
    ...sums(2),
    settings: { metric: 'boundaryIoU', width },
    measure(predicted, truth) {
      const [first, second] = maskPair(predicted, truth).map((grid) => boundaryOf(grid, width));
      const [inFirst, inBoth] = countOverlap(first, second);
      return [inBoth, inFirst + countOverlap(second, first)[0] - inBoth];
    },
    summarize: ([intersection, union]) => ratio(intersection, union),
  };
}

function boundaryOf(grid: Grid, width?: number): Uint8Array {
  const reach = width ?? Math.max(1, Math.round(0.02 * Math.hypot(grid.width, grid.height)));
  const { data } = erode(toNdArray(grid), { iterations: reach, border: 'background' });
  for (let i = 0; i < data.length; i++) data[i] = data[i] === 0 ? grid.data[i] : 0;
  return data;
}
