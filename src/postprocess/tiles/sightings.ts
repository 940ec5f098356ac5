import { toNdArray, byteGrid } from '../../core/grid.js';
import type { Box, Point } from '../../core/types.js';
import { boxArea, boxSize, pixelBounds, shiftBox } from '../../geometry/box.js';
import type { DetectedObject } from '../yolo/types.js';

/** An object as one tile saw it, in the photo's pixels. */
export interface Sighting {
  object: DetectedObject;
  tile: number;
  /** Whether it reaches an edge of its tile that the photo goes on beyond. */
  isCut: boolean;
}

/** A sighting this much smaller than the largest of its object shows only a part, wherever it ends. */
const WHOLE_SHARE = 0.7;

export function shiftObject(object: DetectedObject, dx: number, dy: number): DetectedObject {
  const { box, keypoints, rotatedBox } = object;
  const shift = <Item extends Point>(point: Item) => ({ ...point, x: point.x + dx, y: point.y + dy });
  const named = Object.entries(keypoints ?? {}).map(([name, point]) => [name, shift(point)]);
  return {
    ...object,
    box: shiftBox(box, dx, dy),
    ...(keypoints && { keypoints: Object.fromEntries(named) }),
    ...(rotatedBox && { rotatedBox: { ...rotatedBox, center: shift(rotatedBox.center) } }),
  };
}

/** The best sighting that shows the whole object, or else all its parts joined. */
export function joinSightings(sightings: readonly Sighting[]): DetectedObject {
  const ranked = sightings.toSorted((a, b) => b.object.score - a.object.score);
  const parts = ranked.map(({ object }) => object);
  const largest = parts.reduce((a, b) => (boxArea(b.box) > boxArea(a.box) ? b : a));
  const least = WHOLE_SHARE * boxArea(largest.box);
  const whole = ranked.find(({ object, isCut }) => !isCut && boxArea(object.box) >= least);
  if (whole) return whole.object;
  const box = parts.map((part) => part.box).reduce(boxAroundBoth);
  return { ...largest, box, score: parts[0].score, ...(largest.mask && { mask: joinMasks(parts, box) }) };
}

function boxAroundBoth(a: Box, b: Box): Box {
  const { min, max } = Math;
  return { x1: min(a.x1, b.x1), y1: min(a.y1, b.y1), x2: max(a.x2, b.x2), y2: max(a.y2, b.y2) };
}

function joinMasks(parts: readonly DetectedObject[], box: Box): DetectedObject['mask'] {
  const bounds = pixelBounds(box);
  const { width, height } = boxSize(bounds);
  const data = new Uint8Array(width * height);
  for (const { mask, box: own } of parts) {
    if (!mask) continue;
    const part = byteGrid('mask', mask);
    const origin = (Math.floor(own.y1) - bounds.y1) * width + Math.floor(own.x1) - bounds.x1;
    for (let y = 0, from = 0; y < part.height; y++) {
      for (let x = 0; x < part.width; x++) if (part.data[from++]) data[origin + y * width + x] = 1;
    }
  }
  return toNdArray({ data, width, height });
}
