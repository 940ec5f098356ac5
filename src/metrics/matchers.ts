import type { TrueObject } from './detection-types.js';

/** A true object that a detection overlaps. */
export interface Candidate {
  /** Its index among the photo's true objects. */
  object: number;
  /** IoU or, for a region, the share of the detection that lies within it. */
  overlap: number;
}

/** What a matcher works on: one photo. */
export interface MatchInput {
  /** By detection, best score first; each list has its largest overlap first, and then its first object. */
  candidates: Candidate[][];
  truth: readonly TrueObject[];
  /** By true object: whether a match with it is neither hit nor miss. */
  ignored: boolean[];
  thresholds: readonly number[];
}

/** The index of each detection's true object at one IoU threshold, or -1. */
export type Matcher = (input: MatchInput, threshold: number) => number[];

export function isRegion({ classId, crowd }: TrueObject): boolean {
  return classId === null || Boolean(crowd);
}

export function isIgnored(object: TrueObject): boolean {
  return isRegion(object) || Boolean(object.difficult);
}

/** COCO: a detection takes the best object that is still free, the later of equals, and an ignored one last. */
export const matchBestFree: Matcher = ({ candidates, truth, ignored }, threshold) => {
  const least = Math.min(threshold, 1 - 1e-10);
  const taken = truth.map(() => false);
  const matches = [];
  for (const list of candidates) {
    let best = -1;
    let bestOverlap = 0;
    for (let i = 0; i < list.length && list[i].overlap >= least; i++) {
      const { object, overlap } = list[i];
      if (taken[object]) continue;
      const isBetter =
        best < 0 || (ignored[best] === ignored[object] ? overlap === bestOverlap : ignored[best]);
      if (!isBetter) continue;
      best = object;
      bestOverlap = overlap;
    }
    if (best >= 0 && !isRegion(truth[best])) taken[best] = true;
    matches.push(best);
  }
  return matches;
};

/** VOC: a detection tries only the object that it overlaps most. */
export const matchBestOnly: Matcher = (input, threshold) => {
  const reaches = (overlap: number): boolean => overlap >= threshold;
  return matchNearest(input, reaches, reaches);
};

/** YOLOv7: as VOC, but an object is used up at the first threshold, and an overlap must exceed a threshold. */
export const matchOnce: Matcher = (input, threshold) =>
  matchNearest(
    input,
    (overlap) => overlap > input.thresholds[0],
    (overlap) => overlap > threshold,
  );

function matchNearest(
  { candidates, truth, ignored }: MatchInput,
  takes: (overlap: number) => boolean,
  counts: (overlap: number) => boolean,
): number[] {
  const taken = new Set<number>();
  return candidates.map((list) => {
    const nearest = list.find(({ object }) => !isRegion(truth[object]));
    if (nearest && takes(nearest.overlap) && !taken.has(nearest.object)) {
      if (!ignored[nearest.object]) taken.add(nearest.object);
      if (counts(nearest.overlap)) return nearest.object;
    }
    return list.find(({ object, overlap }) => isRegion(truth[object]) && counts(overlap))?.object ?? -1;
  });
}
