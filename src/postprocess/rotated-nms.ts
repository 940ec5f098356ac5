import type { Detection } from '../core/types.js';
import { rotatedOverlap } from '../geometry/rotated-box-iou.js';
import { checkRotatedBox, rotatedBoxBounds, type RotatedBox } from '../geometry/rotated-box.js';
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
  const candidates = toCandidates(detections, options, ({ rotatedBox }, i) =>
    rotatedBoxBounds(checkRotatedBox(`detections[${i}].rotatedBox`, rotatedBox)),
  );
  return suppress(detections, candidates, (a, b) =>
    rotatedOverlap(candidates.metric, detections[a].rotatedBox, detections[b].rotatedBox),
  );
}
