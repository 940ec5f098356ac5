import type { MaskInput, Result } from '../core/types.js';
import { findContours } from '../morphology/find-contours.js';
import { centralMoments } from '../morphology/regions/central-moments.js';
import { measureComponents } from '../morphology/regions/measure-components.js';
import { maskRuns } from '../morphology/runs.js';
import { assessFit } from './assess-fit.js';
import { frameCuts } from './checks.js';
import { ellipseEndpoints } from './endpoints.js';
import type { MaskEllipseFit } from './fit-mask-ellipse.js';
import { iouScorer } from './mask-iou.js';
import { outlineOf } from './outline.js';
import { ellipseOfForm } from './quadratic-form.js';
import type { FitFailure, FrameOptions } from './types.js';

/**
 * The ellipse with the centroid and second moments of all a mask's pixels, in the mask's pixels. A ragged outline
 * hardly moves it, but it cannot make up for a hidden part. Error and coverage are those of the longest outline.
 */
export function ellipseFromMoments(
  mask: MaskInput,
  options: FrameOptions = {},
): Result<MaskEllipseFit, FitFailure | 'empty-mask'> {
  const isCut = frameCuts(options);
  const runs = maskRuns(mask);
  const whole = { ...runs, objects: new Int32Array(runs.rows[runs.height]), count: 1 };
  if (whole.objects.length === 0) return { ok: false, reason: 'empty-mask' };
  const [region] = measureComponents(whole);
  const [xx, xy, yy] = centralMoments(whole, [region]);
  const determinant = xx * yy - xy * xy;
  if (!(determinant > 1e-12 * xx * yy)) return { ok: false, reason: 'degenerate' };
  // A filled ellipse's semi-axes are twice its standard deviations.
  const ellipse = ellipseOfForm(
    region.centroid,
    { a: yy, b: -2 * xy, c: xx },
    (4 * determinant) / region.area,
  );

  const longest = findContours(mask).reduce((a, b) => (b.points.size > a.points.size ? b : a));
  const outline = outlineOf(longest, runs, isCut);
  if (outline.length === 0) return { ok: false, reason: 'too-few-points' };
  // What the direct fit's gain comes to for points all round an ellipse.
  const ratio = ellipse.semiMajor / ellipse.semiMinor;
  const fit = assessFit(outline, { ellipse, angleGain: 2 / (ratio - 1 / ratio) ** 2 });
  return { ok: true, ...fit, iou: iouScorer(runs, isCut)(ellipse), endpoints: ellipseEndpoints(ellipse) };
}
