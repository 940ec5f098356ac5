import type { MaskInput, Point, Result } from '../core/types.js';
import { contoursOf } from '../morphology/find-contours.js';
import { frameCuts } from './checks.js';
import { cleanedRuns } from './cleaned-runs.js';
import { ellipseEndpoints } from './endpoints.js';
import { fitRing } from './fit-ellipse.js';
import { robustFitRing } from './fit-ellipse-robust.js';
import { iouScorer } from './mask-iou.js';
import { outlineOf } from './outline.js';
import type { EllipseFit, FitFailure, FrameOptions } from './types.js';

/** Options of `fitMaskEllipse`. */
export interface MaskEllipseOptions extends FrameOptions {
  /**
   * The mask is opened and then closed with this kernel, to remove specks and cracks. One pixel leaves it as it is.
   * @default a 3×3 square
   */
  kernel?: MaskInput;
  /**
   * Fit as `fitEllipseRobust` does, for fruit that a leaf may partly hide.
   * @default false
   */
  robust?: boolean;
}

/** The ellipse that best matches a mask. */
export interface MaskEllipseFit extends EllipseFit {
  /** Intersection over union with the mask as it was given, from 0 to 1. */
  iou: number;
  /** The ends of the major axis. The ellipse's angle points from the first to the second. */
  endpoints: [Point, Point];
}

/**
 * The ellipse of the main object in a mask, in the mask's pixels. It cleans the mask, fits an ellipse to the outline of
 * each object, and keeps the one with the largest IoU: the geometric step of the PSP-Ellipse method for dragon fruit.
 * The reason is `empty-mask` if nothing is left after cleaning.
 */
export function fitMaskEllipse(
  mask: MaskInput,
  options: MaskEllipseOptions = {},
): Result<MaskEllipseFit, FitFailure | 'empty-mask'> {
  const isCut = frameCuts(options);
  const fitOutline = options.robust ? robustFitRing : fitRing;
  const { given, cleaned } = cleanedRuns(mask, options.kernel);
  const iouOf = iouScorer(given, isCut);
  let best: Omit<MaskEllipseFit, 'endpoints'> | undefined;
  let reason: FitFailure | 'empty-mask' = 'empty-mask';
  for (const contour of contoursOf(cleaned)) {
    if (contour.isHole) continue;
    const fit = fitOutline(outlineOf(contour, given, isCut));
    if (!fit.ok) {
      reason = fit.reason;
      continue;
    }
    const iou = iouOf(fit.ellipse);
    if (!best || iou > best.iou) best = { ...fit, iou };
  }
  return best ? { ok: true, ...best, endpoints: ellipseEndpoints(best.ellipse) } : { ok: false, reason };
}
