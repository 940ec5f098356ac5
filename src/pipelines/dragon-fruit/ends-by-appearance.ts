import type { Ellipse, Point } from '../../core/types.js';
import { add, distance, dot, lerp, normalize, scale, subtract, unitVector } from '../../geometry/vector.js';
import type { Body } from './segment-bodies.js';
import type { Ends } from './types.js';

/** The usual error of the axis through the keypoints, in radians. */
const KEYPOINT_ERROR = 0.1;
/** An ellipse's axis errs by about this many radians, divided by how far its length over width exceeds 1. */
const ELLIPSE_ERROR = 0.06;
/** Keypoints nearer to each other than this share of the body's width show no direction. */
const LEAST_SPAN = 0.25;

/**
 * Head and root from the segmenter's keypoints, which read the bracts, turned towards the ellipse's axis as far
 * as the fruit is long enough for that to be trusted.
 */
export function endsByAppearance({ ellipse, keypoints }: Body): Ends | undefined {
  if (typeof ellipse === 'string' || !keypoints) return undefined;
  const { head, root } = keypoints;
  const span = distance(head, root);
  if (span <= LEAST_SPAN * 2 * ellipse.semiMinor) return undefined;
  const middle = lerp(head, root, 0.5);
  const reach = scale(blendAxes(normalize(subtract(head, root)), ellipse), span / 2);
  return { head: add(middle, reach), root: subtract(middle, reach) };
}

/** Weighs the two axes by their inverse variances, and the ellipse's less again where it is plainly at odds. */
function blendAxes(seen: Point, { semiMajor, semiMinor, angle }: Ellipse): Point {
  const major = unitVector(angle);
  const agreement = dot(seen, major);
  const variance = KEYPOINT_ERROR ** 2 + (ELLIPSE_ERROR / (semiMajor / semiMinor - 1)) ** 2;
  const plausibility = Math.exp(-(1 - agreement ** 2) / (8 * variance));
  const share = (plausibility * KEYPOINT_ERROR ** 2) / variance;
  return normalize(lerp(seen, scale(major, Math.sign(agreement)), share));
}
