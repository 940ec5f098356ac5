import type { NdArray } from 'ndarray';
import type { Box, Point } from '../../core/types.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import type { Detector, RunOptions, Segmenter } from '../../runtime/stages.js';

/** The models behind `segmentLitchiBranches`. */
export interface LitchiStages {
  /** Classes `background`, `branch` and perhaps `fruit`, in that order unless the stage names them. */
  segmenter: Segmenter;
  /** Finds fruit, for a segmenter that knows only branches. */
  detector?: Detector;
}

/** Options of `segmentLitchiBranches`. */
export interface LitchiOptions extends RunOptions {
  /** Where the fruit are, for a segmenter that knows only branches. */
  fruitBoxes?: readonly Box[];
  /**
   * Cuts that score less are left out.
   * @default 0.2
   */
  minScore?: number;
}

/** Where to cut to free one cluster, in the photo's pixels. */
export interface Cut {
  point: Point;
  /** A unit vector along the stalk, towards the fruit. */
  direction: Point;
  /** The stalk's width at the cut. */
  width: number;
  /** From 0 to 1. */
  score: number;
}

/** The branches of one photo, and where to cut them. */
export interface LitchiResult {
  /** At the photo's size: 0 background, 1 branch, 2 fruit. */
  mask: NdArray<Uint8Array>;
  /** The branches' centre lines, with lengths and widths. */
  graph: SkeletonGraph;
  /** One per cluster, best first. */
  cuts: Cut[];
}
