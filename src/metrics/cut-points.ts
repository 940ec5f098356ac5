import { checkList, checkNumber, checkPoint } from '../core/checks.js';
import type { Box, Point } from '../core/types.js';
import { boxContains } from '../geometry/half-pixel.js';
import { squaredSegmentDistance, toRing } from '../geometry/ring.js';
import { accumulate, measureAll, sums, type Accumulator, type Metric } from './accumulator.js';
import type { Outcome } from './errors-by-score.js';
import { ratio } from './statistics.js';

/** A predicted place to cut. */
export interface ScoredCut {
  point: Point;
  score: number;
}

/** Where one cut is right. */
export interface CutZone {
  /** Centre lines, in pixels. */
  paths: readonly (readonly Point[])[];
  /** How far from a path a cut may lie, in pixels. */
  reach: number;
  /**
   * The zone ends at this box.
   * @default it has no such bound
   */
  within?: Box;
  /**
   * A cut here is right, but the lack of one is no miss.
   * @default false
   */
  optional?: boolean;
}

/** One photo's true cuts. */
export interface TrueCuts {
  zones: readonly CutZone[];
  /**
   * A cut that is in no zone is not judged within these.
   * @default none
   */
  ignore?: readonly Box[];
}

/** As fractions, and null where there was nothing to judge. */
export interface CutPointMetrics {
  /** The share of the judged cuts that took a zone. */
  precision: number | null;
  /** The share of the zones that were taken, optional ones aside. */
  recall: number | null;
}

/**
 * Scores cuts, from two lists with one entry for each photo. Best score first, each cut takes the first free
 * zone that holds it, so a second cut on one stalk is wrong.
 */
export function cutPointMetrics(
  predicted: readonly (readonly ScoredCut[])[],
  truth: readonly TrueCuts[],
): CutPointMetrics {
  return measureAll(cutPointMetric(), predicted, truth);
}

/** `cutPointMetrics`, photo by photo. */
export function createCutPointAccumulator(): Accumulator<readonly ScoredCut[], TrueCuts, CutPointMetrics> {
  return accumulate(cutPointMetric());
}

export function cutPointMetric(): Metric<readonly ScoredCut[], TrueCuts, CutPointMetrics> {
  return {
    ...sums(4),
    settings: { metric: 'cutPoints' },
    measure(predicted, truth) {
      const { judged, missed } = judgeCuts(predicted, truth);
      const required = truth.zones.filter(({ optional }) => !optional).length;
      return [judged.filter(({ wrong }) => !wrong).length, judged.length, required - missed, required];
    },
    summarize: ([right, judged, found, required]) => ({
      precision: ratio(right, judged),
      recall: ratio(found, required),
    }),
  };
}

export function judgeCuts(
  predicted: readonly ScoredCut[],
  truth: TrueCuts,
): { judged: Outcome[]; missed: number } {
  for (const cut of checkList('predicted', predicted)) {
    checkPoint('predicted point', cut?.point);
    checkNumber('predicted score', cut.score);
  }
  const free = [...checkList('truth.zones', truth?.zones)];
  for (const zone of free) {
    checkNumber('zone.reach', zone?.reach, 0);
    checkList('zone.paths', zone.paths)
      .flat()
      .forEach((point) => checkPoint('zone.paths', point));
  }
  const judged = predicted
    .toSorted((a, b) => b.score - a.score)
    .flatMap(({ point, score }) => {
      const zone = free.findIndex((candidate) => holds(candidate, point));
      if (zone >= 0) free.splice(zone, 1);
      else if (truth.ignore?.some((box) => boxContains(box, point))) return [];
      return [{ score, wrong: zone < 0 }];
    });
  return { judged, missed: free.filter(({ optional }) => !optional).length };
}

function holds({ paths, reach, within }: CutZone, point: Point): boolean {
  if (within && !boxContains(within, point)) return false;
  return paths
    .map(toRing)
    .some((ring) =>
      ring.some(
        (_, at) =>
          at % 2 === 0 &&
          squaredSegmentDistance(point.x, point.y, ring, Math.max(0, at - 2), at) <= reach ** 2,
      ),
    );
}
