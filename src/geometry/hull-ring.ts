import { turn, type Ring } from './ring.js';
import { sortedOrder } from './sorted-order.js';

/** The corners of the convex hull, from the leftmost on, by Andrew's monotone chain (1979). */
export function hullRing(points: Ring): Ring {
  const xs = new Float64Array(points.length / 2);
  for (let i = 0; i < xs.length; i++) xs[i] = points[2 * i];
  const order = sortedOrder(xs);

  // Of the points that share an x, only the top and the bottom can be corners.
  const top: number[] = [];
  const bottom: number[] = [];
  for (let i = 0; i < order.length;) {
    const x = xs[order[i]];
    let least = Infinity;
    let greatest = -Infinity;
    for (; i < order.length && xs[order[i]] === x; i++) {
      const y = points[2 * order[i] + 1];
      if (y < least) least = y;
      if (y > greatest) greatest = y;
    }
    extendChain(top, x, least, 1);
    extendChain(bottom, x, greatest, -1);
  }

  const last = bottom.length - 2;
  const sharesRight = bottom[last + 1] === top.at(-1);
  const sharesLeft = bottom[1] === top[1];
  for (let i = sharesRight ? last - 2 : last; i >= (sharesLeft ? 2 : 0); i -= 2)
    top.push(bottom[i], bottom[i + 1]);
  return new Float64Array(top);
}

/** Adds a point, after dropping those before it that no longer turn the way of `sign`. */
export function extendChain(chain: number[], x: number, y: number, sign: number): void {
  for (let n = chain.length; n >= 4; n -= 2) {
    if (sign * turn(chain[n - 4], chain[n - 3], chain[n - 2], chain[n - 1], x, y) > 0) break;
    chain.pop();
    chain.pop();
  }
  chain.push(x, y);
}
