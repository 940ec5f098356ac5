import { turn, type Ring } from './ring.js';
import { sortedOrder } from './sorted-order.js';

/** Is given each x from left to right, with the least and the greatest y there. */
type ColumnVisitor = (x: number, least: number, greatest: number) => void;

/** The corners of the convex hull, from the leftmost on, by Andrew's monotone chain (1979). */
export function hullRing(points: Ring): Ring {
  // Of the points that share an x, only the top and the bottom can be corners.
  const top: number[] = [];
  const bottom: number[] = [];
  const addColumn: ColumnVisitor = (x, least, greatest) => {
    extendChain(top, x, least, 1);
    extendChain(bottom, x, greatest, -1);
  };
  if (!visitPixelColumns(points, addColumn)) visitSortedColumns(points, addColumn);

  const last = bottom.length - 2;
  const sharesRight = bottom[last + 1] === top.at(-1);
  const sharesLeft = bottom[1] === top[1];
  for (let i = sharesRight ? last - 2 : last; i >= (sharesLeft ? 2 : 0); i -= 2)
    top.push(bottom[i], bottom[i + 1]);
  return new Float64Array(top);
}

/** A contour's points lie in few whole columns, and need no sorting. Returns false for any others. */
function visitPixelColumns(points: Ring, visit: ColumnVisitor): boolean {
  let left = Infinity;
  let right = -Infinity;
  for (let i = 0; i < points.length; i += 2) {
    const x = points[i];
    if (x !== (x | 0)) return false;
    if (x < left) left = x;
    if (x > right) right = x;
  }
  if (!(right >= left && right - left < points.length)) return false;
  // Each column's least y and minus its greatest.
  const ends = new Array<number>(2 * (right - left + 1)).fill(Infinity);
  for (let i = 0; i < points.length; i += 2) {
    const at = (points[i] - left) << 1;
    const y = points[i + 1];
    if (y < ends[at]) ends[at] = y;
    if (-y < ends[at + 1]) ends[at + 1] = -y;
  }
  for (let at = 0; at < ends.length; at += 2) {
    if (ends[at] < Infinity) visit(left + (at >> 1), ends[at], -ends[at + 1]);
  }
  return true;
}

function visitSortedColumns(points: Ring, visit: ColumnVisitor): void {
  const xs = new Float64Array(points.length / 2);
  for (let i = 0; i < xs.length; i++) xs[i] = points[2 * i];
  const order = sortedOrder(xs);
  for (let i = 0; i < order.length;) {
    const x = xs[order[i]];
    let least = Infinity;
    let greatest = -Infinity;
    for (; i < order.length && xs[order[i]] === x; i++) {
      const y = points[2 * order[i] + 1];
      if (y < least) least = y;
      if (y > greatest) greatest = y;
    }
    visit(x, least, greatest);
  }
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
