import Flatbush from 'flatbush';
import { checkBox, checkInteger, checkList, checkNumber } from '../core/checks.js';
import { checkLimit } from '../core/limits.js';
import type { Box, MaskInput } from '../core/types.js';
import { boxIntersection, overlapRatio } from '../geometry/box-overlap.js';
import { boxArea, clipBox, pixelBounds, shiftBox } from '../geometry/box.js';
import { placeMask, sharedPixels, type PlacedMask } from '../postprocess/placed-mask.js';
import type { ScoredObject, TrueObject } from './detection-types.js';
import { isRegion, type Candidate } from './matchers.js';

/** What is compared of an object. */
export interface Footprint {
  classId: number | null;
  box: Box;
  area: number;
  mask?: PlacedMask;
}

/** Up to this many true objects, trying each is quicker than building an index. */
const FEW = 64;

/** Checks detections and sorts them by score. Equal scores keep their order. */
export function bestFirst<Item extends ScoredObject>(predicted: readonly Item[]): Item[] {
  checkLimit('predicted', checkList('predicted', predicted).length, 'detections');
  for (const detection of predicted) {
    checkNumber('predicted score', detection?.score);
    checkInteger('predicted classId', detection.classId, 0);
  }
  return predicted.toSorted((a, b) => b.score - a.score);
}

export function checkTruth(truth: readonly TrueObject[]): readonly TrueObject[] {
  checkLimit('truth', checkList('truth', truth).length, 'detections');
  for (const object of truth) {
    if (object?.classId !== null) checkInteger('truth classId', object?.classId, 0);
    if (object.area !== undefined) checkNumber('truth area', object.area, 0);
  }
  return truth;
}

export function footprintOf(name: string, object: TrueObject, compare: 'box' | 'mask'): Footprint {
  const { classId, box, mask } = object;
  checkBox(name, box);
  if (compare === 'box' || (!mask && isRegion(object))) return { classId, box, area: boxArea(box) };
  const placed = placeMask(name, { box, mask: mask as MaskInput });
  return { classId, box: placed.bounds, area: placed.area, mask: placed };
}

/** For each detection, the true objects of its class that it overlaps by at least `least`, largest first. */
export function findCandidates(
  found: readonly Footprint[],
  labelled: readonly Footprint[],
  truth: readonly TrueObject[],
  least: number,
): Candidate[][] {
  const near = createSearch(labelled);
  return found.map((detection) => {
    const candidates: Candidate[] = [];
    for (const object of near(detection.box)) {
      const { classId } = labelled[object];
      if (classId !== detection.classId && classId !== null) continue;
      const overlap = overlapOf(detection, labelled[object], isRegion(truth[object]));
      if (overlap >= least - 1e-10) candidates.push({ object, overlap });
    }
    return candidates.length > 1
      ? candidates.sort((a, b) => b.overlap - a.overlap || a.object - b.object)
      : candidates;
  });
}

function createSearch(labelled: readonly Footprint[]): (box: Box) => number[] {
  const all = labelled.map((_, index) => index);
  if (labelled.length <= FEW) return () => all;
  const index = new Flatbush(labelled.length);
  for (const { box } of labelled) index.add(box.x1, box.y1, box.x2, box.y2);
  index.finish();
  return ({ x1, y1, x2, y2 }) => index.search(x1, y1, x2, y2);
}

function overlapOf(detection: Footprint, object: Footprint, isWithin: boolean): number {
  const inBoxes = boxIntersection(detection.box, object.box);
  if (inBoxes === 0) return 0;
  const shared = detection.mask ? sharedWith(detection.mask, object) : inBoxes;
  return isWithin
    ? shared && shared / detection.area
    : overlapRatio('iou', detection.area, object.area, shared);
}

/** A region without a mask is all of its box. */
function sharedWith(mask: PlacedMask, object: Footprint): number {
  if (object.mask) return sharedPixels(mask, object.mask);
  const { x1, y1, x2, y2 } = clipBox(
    pixelBounds(shiftBox(object.box, -mask.bounds.x1, -mask.bounds.y1)),
    mask,
  );
  let count = 0;
  for (let y = y1; y < y2; y++)
    for (let x = x1; x < x2; x++) count += Math.sign(mask.data[y * mask.width + x]);
  return count;
}
