import { checkChoice, checkNumber, checkOptions } from '../core/checks.js';
import { bestFirst, checkTruth, findCandidates, footprintOf } from './candidates.js';
import type { ScoredObject, TrueObject } from './detection-types.js';
import { isIgnored, matchBestFree } from './matchers.js';

/** Options of `matchObjects`. */
export interface MatchOptions {
  /**
   * The least overlap that makes a pair, from 0.01 to 1.
   * @default 0.5
   */
  iouThreshold?: number;
  /**
   * What IoU is taken of.
   * @default 'box'
   */
  compare?: 'box' | 'mask';
}

/** One photo's detections, paired with its true objects. */
export interface ObjectMatches<Predicted, Truth> {
  /** Best first. A false detection has no `truth`. Detections that are not judged are left out. */
  judged: { predicted: Predicted; truth?: Truth }[];
  /** The true objects that no detection found. */
  missed: Truth[];
}

/** Pairs one photo's detections with true objects by COCO's rule: best score first, each takes the best free one. */
export function matchObjects<Predicted extends ScoredObject, Truth extends TrueObject>(
  predicted: readonly Predicted[],
  truth: readonly Truth[],
  options: MatchOptions = {},
): ObjectMatches<Predicted, Truth> {
  const { iouThreshold = 0.5, compare = 'box' } = checkOptions(options);
  checkNumber('iouThreshold', iouThreshold, 0.01, 1);
  checkChoice('compare', compare, ['box', 'mask']);
  const detections = bestFirst(predicted);
  const found = detections.map((detection) => footprintOf('predicted', detection, compare));
  const labelled = checkTruth(truth).map((object) => footprintOf('truth', object, compare));
  const candidates = findCandidates(found, labelled, truth, iouThreshold);
  const ignored = truth.map(isIgnored);
  const matches = matchBestFree({ candidates, truth, ignored, thresholds: [iouThreshold] }, iouThreshold);
  const taken = new Set(matches);
  return {
    judged: matches.flatMap((object, i) =>
      ignored[object] ? [] : [{ predicted: detections[i], truth: truth[object] }],
    ),
    missed: truth.filter((_, object) => !ignored[object] && !taken.has(object)),
  };
}
