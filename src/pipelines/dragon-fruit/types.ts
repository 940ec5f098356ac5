import type { Box, Ellipse, Mask, Point } from '../../core/types.js';
import type { Classifier, Detector, RunOptions, Segmenter } from '../../runtime/stages.js';

/** The models behind `detectDragonFruit`. */
export interface DragonFruitStages {
  /** Classes `side` and `front` (or `DF_S` and `DF_F`), in that order unless the stage names them. */
  detector: Detector;
  /** Tells a fruit's body from the background. The default method also uses its `head` and `root` keypoints. */
  segmenter: Segmenter;
  /** Classes `head` and `root`. Needed by the paper's method, and with a segmenter that gives no keypoints. */
  classifier?: Classifier;
}

/** Options of `detectDragonFruit`. */
export interface DragonFruitOptions extends RunOptions {
  /**
   * Where the axis comes from: the fruit's appearance together with its ellipse, or the ellipse alone.
   * @default 'default'
   */
  method?: 'default' | 'paper';
  /**
   * Whether a segmenter with a `decoy` class may overrule the detector.
   * @default true; false for a pipeline loaded with your own detector and the starter segmenter
   */
  dropDecoys?: boolean;
}

/** What every dragon fruit has, in the photo's pixels. */
export interface FruitBase {
  /** The detector's score, from 0 to 1. */
  score: number;
  box: Box;
  center: Point;
}

/** A fruit that points at the camera, to be picked at its centre. */
export interface FrontFruit extends FruitBase {
  posture: 'front';
}

/** The two ends of a fruit's axis. */
export interface Ends {
  /** The flower end. */
  head: Point;
  /** Where the fruit joins its branch. */
  root: Point;
}

/** A fruit whose axis runs across the picture. It has either its ends and ellipse, or a `reason`. */
export interface SideFruit extends FruitBase, Partial<Ends> {
  posture: 'side';
  /** The body, cropped to the pixels that `box` touches. */
  mask: Mask;
  ellipse?: Ellipse;
  /** The direction of growth: a unit vector from root to head. */
  direction?: Point;
  /** Why the ends could not be found: `empty-mask`, `too-few-points`, `degenerate` or `no-axis`. */
  reason?: string;
}

/** One dragon fruit. */
export type DragonFruit = FrontFruit | SideFruit;

/** The fruit in one photo, best first. */
export interface DragonFruitResult {
  fruit: DragonFruit[];
}
