import type { Detection } from '../core/types.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { suppress, toCandidates, type NmsOptions } from './suppression.js';

/**
 * Non-maximum suppression: the detections that no better kept one overlaps by more than the threshold, best first.
 * Equal scores keep their given order. The result holds the given objects themselves.
 */
export function nms<Item extends Detection>(detections: readonly Item[], options: NmsOptions = {}): Item[] {
  const candidates = toCandidates(detections, options, (detection) => detection.box);
  const { grid, metric, iouThreshold } = candidates;
  const overlap = (a: number, b: number, shared: number) =>
    overlapRatio(metric, grid.area(a), grid.area(b), shared);
  return suppress(detections, candidates, overlap, metric === 'iou' ? iouThreshold : 0);
}
