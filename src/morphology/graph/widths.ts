import type { Point } from '../../core/types.js';
import { bitAt, lowestBit } from '../bits.js';
import type { Packed } from '../packed.js';
import type { PixelGraph } from './pixel-graph.js';

/**
 * The mask's width at each skeleton pixel: from the nearest background to the background opposite it, which may
 * be up to two pixels further off. Twice one distance would be a pixel short on every even width.
 */
export function measureWidths({ xs, ys }: PixelGraph, mask: Packed): Float64Array {
  const widths = new Float64Array(xs.length);
  const toEdge = { x: 0, y: 0 };
  for (let pixel = 0; pixel < xs.length; pixel++) {
    const near = distanceToBackground(mask, xs[pixel], ys[pixel], toEdge);
    const x = xs[pixel] - toEdge.x;
    const y = ys[pixel] - toEdge.y;
    const beyond =
      bitAt(mask, x, y) && 1 + bitAt(mask, x - Math.round(toEdge.x / near), y - Math.round(toEdge.y / near));
    widths[pixel] = 2 * near - 1 + beyond;
  }
  return widths;
}

/** Searches rows outwards from (x, y), and leaves the way to the nearest background pixel in `offset`. */
function distanceToBackground(mask: Packed, x: number, y: number, offset: Point): number {
  const { words, origin, stride } = mask;
  let bestX = offsetInRow(words, origin + y * stride, x);
  let bestY = 0;
  let best = bestX * bestX;
  // The margin is background, so the search ends before it leaves the rows that exist.
  for (let dy = 1; dy * dy < best; dy = dy > 0 ? -dy : 1 - dy) {
    const dx = offsetInRow(words, origin + (y + dy) * stride, x);
    if (dx * dx + dy * dy >= best) continue;
    best = dx * dx + dy * dy;
    bestX = dx;
    bestY = dy;
  }
  offset.x = bestX;
  offset.y = bestY;
  return Math.sqrt(best);
}

/** The signed distance from x to the row's nearest background pixel. */
function offsetInRow(words: Int32Array, row: number, x: number): number {
  let at = x >> 5;
  const background = ~words[row + at];
  let gaps = background & (-1 << x);
  while (gaps === 0) gaps = ~words[row + ++at];
  const right = 32 * at + lowestBit(gaps) - x;
  at = x >> 5;
  gaps = background & (-1 >>> ~x);
  while (gaps === 0) gaps = ~words[row + --at];
  const left = x - (32 * at + 31 - Math.clz32(gaps));
  return left < right ? 0 - left : right;
}
