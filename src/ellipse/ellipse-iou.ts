import type { Ellipse } from '../core/types.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { checkEllipse } from './checks.js';
import { Chords } from './chords.js';

const STRIPS = 256;

/** Intersection over union of two ellipses, from 0 to 1, integrated numerically to within 0.001. */
export function ellipseIoU(a: Ellipse, b: Ellipse): number {
  const first = new Chords(checkEllipse('a', a));
  const second = new Chords(checkEllipse('b', b));
  const top = Math.max(first.top, second.top);
  const height = Math.min(first.bottom, second.bottom) - top;
  let shared = 0;
  for (let strip = 0; strip < STRIPS && height > 0; strip++) {
    // Strips narrow towards both ends, where a chord's length changes fastest.
    const t = (strip + 0.5) / STRIPS;
    const y = top + height * t * t * (3 - 2 * t);
    const apart = Math.abs(first.middleAt(y) - second.middleAt(y));
    const firstReach = first.reachAt(y);
    const secondReach = second.reachAt(y);
    const length = Math.min(firstReach + secondReach - apart, 2 * firstReach, 2 * secondReach);
    if (length > 0) shared += (length * 6 * t * (1 - t) * height) / STRIPS;
  }
  return overlapRatio('iou', ellipseArea(a), ellipseArea(b), shared);
}

export function ellipseArea({ semiMajor, semiMinor }: Ellipse): number {
  return Math.PI * semiMajor * semiMinor;
}
