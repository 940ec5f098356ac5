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
  // Numbers side by side spare the cache, which the caller's objects would overflow.
  const shapes: number[] = [];
  const candidates = toCandidates(detections, options, ({ rotatedBox }, i) => {
    if (!isRotatedBox(rotatedBox)) checkRotatedBox(`detections[${i}].rotatedBox`, rotatedBox);
    const { center, width, height, angle } = rotatedBox;
    shapes.push(center.x, center.y, width, height, angle);
    return rotatedBoxBounds(rotatedBox);
  });
  const shapeAt = (at: number): RotatedBox => ({
    center: { x: shapes[at], y: shapes[at + 1] },
    width: shapes[at + 2],
    height: shapes[at + 3],
    angle: shapes[at + 4],
  });
  const { metric, iouThreshold } = candidates;
  return suppress(detections, candidates, (a, b, shared) => {
    // The rotated boxes share no more than the upright ones do, which settles most pairs.
    const areaA = shapes[5 * a + 2] * shapes[5 * a + 3];
    const areaB = shapes[5 * b + 2] * shapes[5 * b + 3];
    if (overlapRatio(metric, areaA, areaB, Math.min(shared, areaA, areaB)) <= iouThreshold) return 0;
    return rotatedOverlap(metric, shapeAt(5 * a), shapeAt(5 * b));
  });
}
