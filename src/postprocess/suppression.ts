import { checkBox, checkChoice, checkInteger, checkList, checkNumber } from '../core/checks.js';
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
  areas: Float64Array;
  grid: NeighborGrid;
}

/** Checks detections and options. `boxOf` gives the upright box round each one's shape. */
export function toCandidates<Item extends Omit<Detection, 'box'>>(
  detections: readonly Item[],
  { iouThreshold = 0.5, classAware = true, metric = 'iou', maxDetections = Infinity }: NmsOptions,
  boxOf: (detection: Item, index: number) => Box,
): Candidates {
  const count = checkList('detections', detections).length;
  checkLimit('detections', count, 'detections');
  checkNumber('iouThreshold', iouThreshold, 0, 1);
  checkChoice('metric', metric, ['iou', 'ios']);
  if (maxDetections !== Infinity) checkInteger('maxDetections', maxDetections, 0);
  const edges = new Float64Array(4 * count);
  const groups = new Float64Array(count);
  const costs = new Float64Array(count);
  const areas = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    const detection = detections[i];
    // Names are only spelled out for a detection that fails.
    if (!Number.isFinite(detection?.score)) checkNumber(`detections[${i}].score`, detection?.score);
    if (classAware && !Number.isInteger(detection.classId))
      checkInteger(`detections[${i}].classId`, detection.classId);
    const box = boxOf(detection, i);
    if (!isBox(box)) checkBox(`detections[${i}].box`, box);
    edges[4 * i] = box.x1;
    edges[4 * i + 1] = box.y1;
    edges[4 * i + 2] = box.x2;
    edges[4 * i + 3] = box.y2;
    if (classAware) groups[i] = detection.classId;
    costs[i] = -detection.score;
    areas[i] = (box.x2 - box.x1) * (box.y2 - box.y1);
  }
  return { costs, areas, grid: new NeighborGrid(edges, groups), iouThreshold, metric, maxDetections };
}

/**
 * Keeps, best first, each detection that no kept one overlaps too much. `overlap` is asked only about pairs whose
 * upright boxes share some area, and is given that area.
 */
export function suppress<Item>(
  detections: readonly Item[],
  { costs, grid, iouThreshold, maxDetections }: Candidates,
  overlap: (a: number, b: number, shared: number) => number,
): Item[] {
  const order = sortedOrder(costs);
  const isTooClose = (a: number, b: number, shared: number) => overlap(a, b, shared) > iouThreshold;
  const kept: Item[] = [];
  for (let rank = 0; rank < order.length && kept.length < maxDetections; rank++) {
    if (grid.some(order[rank], isTooClose)) continue;
    grid.add(order[rank]);
    kept.push(detections[order[rank]]);
  }
  return kept;
}

function isBox(box: Box): boolean {
  return (
    Number.isFinite(box?.x1) &&
    Number.isFinite(box.y1) &&
    Number.isFinite(box.x2) &&
    Number.isFinite(box.y2) &&
    box.x1 <= box.x2 &&
    box.y1 <= box.y2
  );
}
