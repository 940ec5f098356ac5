import type { Size } from '../core/types.js';
import { sortedOrder } from './sorted-order.js';

/** Receives the pixels `from` up to but not including `to` of row `y`. Spans may overlap. */
export type SpanVisitor = (y: number, from: number, to: number) => void;

/** A slanted edge from its upper end, and the rows from `firstRow` up to `endRow` that it crosses. */
interface Edge {
  x: number;
  y: number;
  dx: number;
  dy: number;
  firstRow: number;
  endRow: number;
}

/**
 * Visits the pixels of an image whose centres lie on the rings (x0, y0, x1, y1, …) or, by the even-odd rule,
 * inside them. Time follows the rows that the rings span, not the image's size.
 */
export function polygonSpans(
  rings: readonly Float64Array[],
  { width, height }: Size,
  visit: SpanVisitor,
): void {
  const visitBetween: SpanVisitor = (y, left, right) => {
    const from = Math.max(0, Math.ceil(left));
    const to = Math.min(width, Math.floor(right) + 1);
    if (from < to) visit(y, from, to);
  };
  const edges: Edge[] = [];
  for (const ring of rings) {
    for (let end = 0, start = ring.length - 2; end < ring.length; start = end, end += 2) {
      const upper = ring[start + 1] < ring[end + 1] ? start : end;
      const lower = start + end - upper;
      const x = ring[upper];
      const y = ring[upper + 1];
      const lowerX = ring[lower];
      const lowerY = ring[lower + 1];
      const firstRow = Math.max(0, Math.ceil(y));
      const endRow = Math.min(height, Math.ceil(lowerY));
      if (firstRow < endRow) edges.push({ x, y, dx: lowerX - x, dy: lowerY - y, firstRow, endRow });
      // Crossings leave out an edge's lower end, and level edges altogether.
      if (Number.isInteger(lowerY) && lowerY >= 0 && lowerY < height) {
        const otherX = y === lowerY ? x : lowerX;
        visitBetween(lowerY, Math.min(otherX, lowerX), Math.max(otherX, lowerX));
      }
    }
  }
  sweep(edges, visitBetween);
}

/** Goes down the rows, and visits the stretch between each pair of crossings. */
function sweep(edges: Edge[], visitBetween: SpanVisitor): void {
  const order = sortedOrder(new Float64Array(edges.map(({ firstRow }) => firstRow)));
  const active: Edge[] = [];
  const crossings = new Float64Array(edges.length);
  for (let row = 0, next = 0, kept = 0; next < edges.length || kept > 0; row++) {
    let count = kept;
    if (count === 0) row = edges[order[next]].firstRow;
    while (next < edges.length && edges[order[next]].firstRow === row) active[count++] = edges[order[next++]];
    kept = 0;
    for (let i = 0; i < count; i++) {
      const edge = active[i];
      // Multiplying first keeps a crossing exact when it falls on a pixel's centre.
      crossings[i] = edge.x + ((row - edge.y) * edge.dx) / edge.dy;
      if (row + 1 < edge.endRow) active[kept++] = edge;
    }
    if (count > 2) crossings.subarray(0, count).sort();
    for (let i = 0; i < count; i += 2) {
      visitBetween(row, Math.min(crossings[i], crossings[i + 1]), Math.max(crossings[i], crossings[i + 1]));
    }
  }
}
