import type { Point } from '../../core/types.js';
import type { Packed } from '../packed.js';
import { disjointSets, rootOf, unite } from '../disjoint-sets.js';
import { chainsFromTips } from './chains.js';
import { crossing } from './crossing.js';
import { MAX_LINKS, type PixelGraph } from './pixel-graph.js';

/** Cosines of the widest turn into a bridge: 40° where two tips agree on it, 25° for one tip alone. */
const FACING_TIP = 0.766;
const FACING_STALK = 0.906;

/** A skeleton with the mask that it came from. */
export interface Stalks {
  graph: PixelGraph;
  mask: Packed;
  widths: Float64Array;
}

interface Bridge {
  tip: number;
  target: number;
  /** Its length, raised for a turn. */
  cost: number;
}

/**
 * Links tips across at most `maxGap` pixels of background, cheapest first: tips that face each other, then
 * tips that point at a stalk which they are not yet connected to.
 */
export function bridgeGaps(stalks: Stalks, maxGap: number): void {
  const { graph, mask, widths } = stalks;
  const headings = new Map(chainsFromTips(graph).map((chain) => [chain[0], headingOf(stalks, chain)]));
  const pieces = piecesOf(graph);
  const widest = widths.reduce((a, b) => Math.max(a, b), 0);
  const isApart = (a: number, b: number): boolean => rootOf(pieces, a) !== rootOf(pieces, b);
  const toTips: Bridge[] = [];
  const toStalks: Bridge[] = [];

  for (const [tip, heading] of headings) {
    // The cheapest landing on each other piece; a tip is not its own piece's only way across.
    const landings = new Map<number, Bridge>();
    // Centre lines stop short of the mask's edge, by less than its width.
    forEachNear(graph, tip, maxGap + widths[tip] + widest, (target) => {
      const ahead = cosineTo(graph, tip, heading, target);
      const distance = graph.distance(tip, target);
      if (ahead < FACING_TIP || distance > maxGap + widths[tip] + widths[target] + 1) return;
      const opposite = target > tip && graph.degrees[target] === 1 ? headings.get(target) : undefined;
      const back = opposite ? cosineTo(graph, target, opposite, tip) : -1;
      if (back >= FACING_TIP) toTips.push({ tip, target, cost: distance / (ahead * back) ** 2 });
      if (ahead < FACING_STALK || !isApart(tip, target)) return;
      const piece = rootOf(pieces, target);
      const cost = distance / ahead ** 4;
      if (cost < (landings.get(piece)?.cost ?? Infinity)) landings.set(piece, { tip, target, cost });
    });
    for (const landing of landings.values()) toStalks.push(landing);
  }

  const build = ({ tip, target }: Bridge): void => {
    if (graph.degrees[tip] !== 1) return;
    const { gap } = crossing(mask, graph.point(tip), graph.point(target));
    if (gap === 0 || gap > maxGap) return;
    graph.link(tip, target);
    unite(pieces, tip, target);
  };
  for (const bridge of toTips.sort(byCost)) {
    if (graph.degrees[bridge.target] === 1) build(bridge);
  }
  for (const bridge of toStalks.sort(byCost)) {
    if (graph.degrees[bridge.target] < MAX_LINKS && isApart(bridge.tip, bridge.target)) build(bridge);
  }
}

function byCost(a: Bridge, b: Bridge): number {
  return a.cost - b.cost;
}

/** The unit vector in which a chain leaves by its tip. The last pixels are passed over: they curl into corners. */
function headingOf({ graph, widths }: Stalks, chain: number[]): Point {
  const last = chain.length - 1;
  const width = widths[chain[Math.min(last, 8)]];
  const back = chain[Math.min(last, Math.round(8 + 2 * width))];
  const front = chain[Math.min(last >> 2, Math.round(width / 2))];
  const length = graph.distance(back, front);
  return { x: (graph.xs[front] - graph.xs[back]) / length, y: (graph.ys[front] - graph.ys[back]) / length };
}

function cosineTo(graph: PixelGraph, tip: number, heading: Point, target: number): number {
  const along =
    (graph.xs[target] - graph.xs[tip]) * heading.x + (graph.ys[target] - graph.ys[tip]) * heading.y;
  return along / graph.distance(tip, target);
}

function piecesOf(graph: PixelGraph): Int32Array {
  const pieces = disjointSets(graph.degrees.length);
  for (let pixel = 0; pixel < pieces.length; pixel++) {
    for (let slot = 0; slot < graph.degrees[pixel]; slot++)
      unite(pieces, pixel, graph.neighbour(pixel, slot));
  }
  return pieces;
}

/** Visits the other pixels in the square that reaches `reach` from `center`. */
function forEachNear(graph: PixelGraph, center: number, reach: number, visit: (pixel: number) => void): void {
  const { xs, ys, rows, degrees } = graph;
  const lastRow = Math.min(ys[center] + reach, rows.length - 2);
  for (let y = Math.max(Math.ceil(ys[center] - reach), 0); y <= lastRow; y++) {
    let pixel = rows[y];
    for (let end = rows[y + 1]; pixel < end;) {
      const middle = (pixel + end) >> 1;
      if (xs[middle] < xs[center] - reach) pixel = middle + 1;
      else end = middle;
    }
    for (; pixel < rows[y + 1] && xs[pixel] <= xs[center] + reach; pixel++) {
      if (pixel !== center && degrees[pixel] >= 0) visit(pixel);
    }
  }
}
