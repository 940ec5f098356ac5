import type { Point } from '../../core/types.js';
import type { PixelGraph } from './pixel-graph.js';
import type { Stalks } from './stalks.js';

/** Where a centre line would go if it went on past its tip. */
export interface Heading {
  tip: number;
  from: Point;
  /** A unit vector. */
  direction: Point;
}

/** The steps of a stalk's centre line that its heading is measured over. */
export function headingSpan(width: number): number {
  return Math.round(8 + 2 * width);
}

/** Of a chain that starts at its tip. The pixels nearest the tip are passed over: they curl into corners. */
export function headingOf({ graph, widths }: Stalks, chain: number[]): Heading {
  const last = chain.length - 1;
  const width = widths[chain[Math.min(last, 8)]];
  const back = chain[Math.min(last, headingSpan(width))];
  const front = chain[Math.min(last >> 2, Math.round(width / 2))];
  const length = graph.distance(back, front);
  const direction = {
    x: (graph.xs[front] - graph.xs[back]) / length,
    y: (graph.ys[front] - graph.ys[back]) / length,
  };
  return { tip: chain[0], from: graph.point(chain[0]), direction };
}

/** Of the turn that leads from a heading to a point. */
export function cosineTo({ from, direction }: Heading, { x, y }: Point): number {
  const [dx, dy] = [x - from.x, y - from.y];
  return (dx * direction.x + dy * direction.y) / Math.sqrt(dx * dx + dy * dy);
}

/** Visits the pixels within `reach` of a tip whose {@link cosineTo} is at least `minCosine`. */
export function forEachAhead(
  graph: PixelGraph,
  heading: Heading,
  reach: number,
  minCosine: number,
  visit: (pixel: number, distance: number, cosine: number) => void,
): void {
  const { xs, rows, degrees } = graph;
  const { tip, from, direction } = heading;
  // How far the sector extends along an axis that makes this cosine with the heading.
  const extent = (cosine: number): number =>
    reach * Math.max(Math.cos(Math.max(Math.acos(cosine) - Math.acos(minCosine), 0)), 0);
  const left = Math.floor(from.x - extent(-direction.x));
  const right = Math.ceil(from.x + extent(direction.x));
  const bottom = Math.min(Math.ceil(from.y + extent(direction.y)), rows.length - 2);
  for (let y = Math.max(Math.floor(from.y - extent(-direction.y)), 0); y <= bottom; y++) {
    const rowEnd = rows[y + 1];
    let pixel = rows[y];
    for (let end = rowEnd; pixel < end;) {
      const middle = (pixel + end) >> 1;
      if (xs[middle] < left) pixel = middle + 1;
      else end = middle;
    }
    for (; pixel < rowEnd && xs[pixel] <= right; pixel++) {
      if (pixel === tip || degrees[pixel] < 0) continue;
      const cosine = cosineTo(heading, { x: xs[pixel], y });
      if (cosine >= minCosine) visit(pixel, graph.distance(tip, pixel), cosine);
    }
  }
}
