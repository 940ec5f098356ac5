import type { Point } from '../../core/types.js';
import { lowestBit } from '../bits.js';
import type { Packed } from '../packed.js';
import type { PixelGraph } from './pixel-graph.js';

/**
 * The mask's width at each skeleton pixel: from the nearest background on one side, through the pixel and its
 * neighbour, to the nearest on the other. Twice one distance would be a pixel short on every even width.
 */
export function measureWidths({ xs, ys }: PixelGraph, mask: Packed): Float64Array {
  const widths = new Float64Array(xs.length);
  const toEdge = { x: 0, y: 0 };
  for (let pixel = 0; pixel < xs.length; pixel++) {
    const near = distanceToBackground(mask, xs[pixel], ys[pixel], toEdge);
    const stepX = Math.round(toEdge.x / near);
    const stepY = Math.round(toEdge.y / near);
    const step = (stepX * toEdge.x + stepY * toEdge.y) / near;
    const far = distanceToBackground(mask, xs[pixel] - stepX, ys[pixel] - stepY, toEdge);
    widths[pixel] = near + step + far - 1;
  }
  return widths;
}

/** Searches rows outwards from (x, y), and leaves the way to the nearest background pixel in `offset`. */
function distanceToBackground(mask: Packed, x: number, y: number, offset: Point): number {
  let best = Infinity;
  // The margin is background, so the search ends before it leaves the rows that exist.
  for (let dy = 0; dy * dy < best; dy = dy > 0 ? -dy : 1 - dy) {
    const dx = offsetInRow(mask.words, mask.origin + (y + dy) * mask.stride, x);
    if (dx * dx + dy * dy >= best) continue;
    best = dx * dx + dy * dy;
    offset.x = dx;
    offset.y = dy;
  }
  return Math.sqrt(best);
}

/** The signed distance from x to the row's nearest background pixel. */
function offsetInRow(words: Int32Array, row: number, x: number): number {
  let at = x >> 5;
  let gaps = ~words[row + at] & (-1 << x);
  while (gaps === 0) gaps = ~words[row + ++at];
  const right = 32 * at + lowestBit(gaps) - x;
  at = x >> 5;
  gaps = ~words[row + at] & (-1 >>> ~x);
  while (gaps === 0) gaps = ~words[row + --at];
  const left = x - (32 * at + 31 - Math.clz32(gaps));
  return left < right ? -left : right;
}
