import type { Detection } from '../core/types.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { rotatedOverlap } from '../geometry/rotated-box-iou.js';
import { checkRotatedBox, isRotatedBox, rotatedBoxBounds, type RotatedBox } from '../geometry/rotated-box.js';
import { suppress, toCandidates, type NmsOptions } from './suppression.js';

/** What `rotatedNms` needs of a detection. */
export interface RotatedCandidate extends Omit<Detection, 'box'> {
  rotatedBox: RotatedBox;
}

/** As {@link nms}, by the exact overlap of rotated boxes. */
export function rotatedNms<Item extends RotatedCandidate>(
  detections: readonly Item[],
  options: NmsOptions = {},
): Item[] {
  const areas: number[] = [];
  const candidates = toCandidates(detections, options, ({ rotatedBox }, i) => {
    if (!isRotatedBox(rotatedBox)) checkRotatedBox(`detections[${i}].rotatedBox`, rotatedBox);
    areas.push(rotatedBox.width * rotatedBox.height);
    return rotatedBoxBounds(rotatedBox);
  });
  const { metric, iouThreshold } = candidates;
  return suppress(detections, candidates, (a, b, shared) => {
    // The rotated boxes share no more than the upright ones do, which settles most pairs.
    const most = Math.min(shared, areas[a], areas[b]);
    if (overlapRatio(metric, areas[a], areas[b], most) <= iouThreshold) return 0;
    return rotatedOverlap(metric, detections[a].rotatedBox, detections[b].rotatedBox);
  });
}
