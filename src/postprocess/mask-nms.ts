import type { Detection, MaskInput } from '../core/types.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { placeMask, sharedPixels, type PlacedMask } from './placed-mask.js';
import { suppress, toCandidates, type NmsOptions } from './suppression.js';

/** What `maskNms` needs of a detection. */
export interface MaskCandidate extends Detection {
  /** Cropped to the pixels that `box` touches. */
  mask: MaskInput;
}

/** As {@link nms}, by the overlap of masks, which keeps crossing stalks apart although their boxes coincide. */
export function maskNms<Item extends MaskCandidate>(
  detections: readonly Item[],
  options: NmsOptions = {},
): Item[] {
  const masks: PlacedMask[] = [];
  const candidates = toCandidates(detections, options, (detection, i) => {
    masks[i] = placeMask(`detections[${i}]`, detection);
    return masks[i].bounds;
  });
  const { metric, iouThreshold } = candidates;
  return suppress(detections, candidates, (a, b, sharedBox) => {
    const [areaA, areaB] = [masks[a].area, masks[b].area];
    const atMost = overlapRatio(metric, areaA, areaB, Math.min(sharedBox, areaA, areaB));
    return atMost <= iouThreshold ? 0 : overlapRatio(metric, areaA, areaB, sharedPixels(masks[a], masks[b]));
  });
}
