import type { Ellipse } from '../core/types.js';

/** An ellipse, and how well the points bear it out. */
export interface EllipseFit {
  ellipse: Ellipse;
  /** The points' root-mean-square distance from the ellipse, in pixels, to first order in that distance. */
  rmsError: number;
  /**
   * The share of the way round the ellipse that has points, from 0 to 1. Gaps of up to about a sixteenth of a turn,
   * or twice the points' mean spacing, count as seen. Below 0.5, centre and size are largely extrapolated.
   */
  arcCoverage: number;
  /**
   * One standard deviation of the major axis's direction, in radians. It grows with the error and with roundness, up
   * to π / √12 (0.91), which means that any direction is as likely as another.
   */
  angleUncertainty: number;
}

/** Why points have no ellipse: there are fewer than five, or they lie on lines or otherwise single out none. */
export type FitFailure = 'too-few-points' | 'degenerate';

/** Options of the functions that meet objects at the edge of a mask. */
export interface FrameOptions {
  /**
   * What the mask's edge is to an object that reaches it. `cut`: the object goes on unseen, so the edge is not
   * outline and nothing beyond it counts. `outline`: the object ends there, as if the mask were padded with zeros.
   * @default 'cut'
   */
  frame?: 'cut' | 'outline';
}
