import {
  checkBox,
  checkChoice,
  checkInteger,
  checkList,
  checkNumber,
  checkOptions,
  isBox,
} from '../core/checks.js';
import { checkLimit } from '../core/limits.js';
import type { Box, Detection } from '../core/types.js';
import type { OverlapMetric } from '../geometry/box-overlap.js';
import { sortedOrder } from '../geometry/sorted-order.js';
import { NeighborGrid } from './neighbor-grid.js';

/** Options of every kind of non-maximum suppression. */
export interface NmsOptions {
  /**
   * A detection is suppressed by a better one that it overlaps by more than this, from 0 to 1.
   * @default 0.5
   */
  iouThreshold?: number;
  /**
   * Whether only detections of the same class suppress each other.
   * @default true
   */
  classAware?: boolean;
  /**
   * How overlap is measured. `ios` also removes a part of an object that lies within the whole.
   * @default 'iou'
   */
  metric?: OverlapMetric;
  /**
   * Keep at most this many.
   * @default no limit
   */
  maxDetections?: number;
}

/** Checked detections and options, laid out for hot loops. */
export interface Candidates extends Required<Omit<NmsOptions, 'classAware'>> {
  /** Minus each score, so that the best sorts first. */
  costs: Float64Array;
  /** Of the upright boxes. */
  grid: NeighborGrid;
}

/** Checks detections and options. `boxOf` gives the upright box round each one's shape. */
export function toCandidates<Item extends Omit<Detection, 'box'>>(
  detections: readonly Item[],
  options: NmsOptions,
  boxOf: (detection: Item, index: number) => Box,
): Candidates {
  const {
    iouThreshold = 0.5,
    classAware = true,
    metric = 'iou',
    maxDetections = Infinity,
  } = checkOptions(options);
  const count = checkList('detections', detections).length;
  checkLimit('detections', count, 'detections');
  checkNumber('iouThreshold', iouThreshold, 0, 1);
  checkChoice('metric', metric, ['iou', 'ios']);
  if (maxDetections !== Infinity) checkInteger('maxDetections', maxDetections, 0);
  const costs = new Float64Array(count);
  // Names are only spelled out for a detection that fails.
  const checkedBox = (i: number): Box => {
    const score = detections[i]?.score;
    costs[i] = -(Number.isFinite(score) ? score : checkNumber(`detections[${i}].score`, score));
    const box = boxOf(detections[i], i);
    return isBox(box) ? box : checkBox(`detections[${i}].box`, box);
  };
  const checkedClass = (i: number): number => {
    const classId = classAware ? detections[i].classId : 0;
    return Number.isInteger(classId) ? classId : checkInteger(`detections[${i}].classId`, classId);
  };
  return {
    costs,
    grid: new NeighborGrid(count, checkedBox, checkedClass),
    iouThreshold,
    metric,
    maxDetections,
  };
}

/**
 * Keeps, best first, each detection that no kept one overlaps too much. `overlap` is asked only about pairs whose
 * upright boxes share some area, and is given that area. It may be spared those that share no more than
 * `leastShare` of the worse one's box.
 */
export function suppress<Item>(
  detections: readonly Item[],
  { costs, grid, iouThreshold, maxDetections }: Candidates,
  overlap: (a: number, b: number, shared: number) => number,
  leastShare = 0,
): Item[] {
  const order = sortedOrder(costs);
  const isTooClose = (a: number, b: number, shared: number) => overlap(a, b, shared) > iouThreshold;
  const kept: Item[] = [];
  for (let rank = 0; rank < order.length && kept.length < maxDetections; rank++) {
    if (grid.some(order[rank], isTooClose, leastShare)) continue;
    grid.add(order[rank]);
    kept.push(detections[order[rank]]);
  }
  return kept;
}
