import { invalidArgument } from '../core/errors.js';
import { byteGrid, type Grid } from '../core/grid.js';
import type { Box, Detection, MaskInput } from '../core/types.js';
import { checkBox } from '../core/checks.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { boxSize, pixelBounds } from '../geometry/box.js';
import { suppress, toCandidates, type NmsOptions } from './suppression.js';

/** What `maskNms` needs of a detection. */
export interface MaskCandidate extends Detection {
  /** Cropped to the pixels that `box` touches. */
  mask: MaskInput;
}

/** A mask, where it lies, and how many pixels it has. */
export interface PlacedMask extends Grid {
  bounds: Box;
  area: number;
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

export function placeMask(name: string, { box, mask }: Pick<MaskCandidate, 'box' | 'mask'>): PlacedMask {
  const bounds = pixelBounds(checkBox(`${name}.box`, box));
  const { width, height } = boxSize(bounds);
  const grid = byteGrid(`${name}.mask`, mask);
  if (grid.width !== width || grid.height !== height) {
    throw invalidArgument(
      `${name}.mask`,
      `shape [${height},${width}], the pixels that its box touches`,
      mask,
    );
  }
  const placed = { ...grid, bounds, area: 0 };
  placed.area = sharedPixels(placed, placed);
  return placed;
}

export function sharedPixels(a: PlacedMask, b: PlacedMask): number {
  const left = Math.max(a.bounds.x1, b.bounds.x1);
  const width = Math.min(a.bounds.x2, b.bounds.x2) - left;
  let count = 0;
  for (let y = Math.max(a.bounds.y1, b.bounds.y1); y < Math.min(a.bounds.y2, b.bounds.y2); y++) {
    const startA = ((y - a.bounds.y1) * a.width + left - a.bounds.x1) | 0;
    const startB = ((y - b.bounds.y1) * b.width + left - b.bounds.x1) | 0;
    for (let x = 0; x < width; x++) count += -(a.data[startA + x] * b.data[startB + x]) >>> 31;
  }
  return count;
}
