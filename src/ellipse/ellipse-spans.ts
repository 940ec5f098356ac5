import type { Ellipse, Size } from '../core/types.js';
import type { SpanVisitor } from '../geometry/polygon-spans.js';
import { Chords } from './chords.js';

/** Keeps a pixel whose centre lies exactly on the ellipse from being lost to rounding. */
const SLACK = 1e-9;

/** Visits the pixels of an image whose centres lie in or on an ellipse. Returns whether the image holds them all. */
export function ellipseSpans(ellipse: Ellipse, { width, height }: Size, visit: SpanVisitor): boolean {
  const chords = new Chords(ellipse);
  const top = Math.ceil(chords.top - SLACK);
  const bottom = Math.floor(chords.bottom + SLACK);
  let isWhole = top >= 0 && bottom < height;
  for (let y = Math.max(0, top); y <= bottom && y < height; y++) {
    const middle = chords.middleAt(y);
    const reach = chords.reachAt(y) + SLACK;
    const from = Math.ceil(middle - reach);
    const to = Math.floor(middle + reach) + 1;
    if (from < 0 || to > width) isWhole = false;
    if (from < to && from < width && to > 0) visit(y, Math.max(0, from), Math.min(width, to));
  }
  return isWhole;
}
