import { OrchardError } from '../../core/errors.js';
import { disjointSets, rootOf, unite } from '../disjoint-sets.js';
import { chainsFromTips } from './chains.js';
import { crossing } from './crossing.js';
import { cosineTo, forEachAhead, headingOf, headingSpan, type Heading } from './headings.js';
import { MAX_LINKS, type PixelGraph } from './pixel-graph.js';
import type { Stalks } from './stalks.js';

/** Cosines of the widest turn into a bridge: 40° where two tips agree on it, 25° for one tip alone. */
const FACING_TIP = 0.766;
const FACING_STALK = 0.906;

/** A piece reaches across this many times its own length, since a speck's heading means nothing. */
const REACH_PER_PIXEL = 3;

/** Bridges of each kind that a tip may try. */
const MAX_TRIES = 4;

/** The search is quadratic once `maxGap` spans the mask. This many pairs take some seconds. */
const MAX_PAIRS = 1e9;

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
  const { graph, mask, widths, widest } = stalks;
  const chains = chainsFromTips(graph, headingSpan(widest));
  checkPairs(stalks, chains.length, maxGap);
  const headings = new Map(chains.map((chain) => [chain[0], headingOf(stalks, chain)]));
  const { pieces, sizes } = piecesOf(graph);
  const toTips: Bridge[] = [];
  const toStalks: Bridge[] = [];

  const propose = (heading: Heading): void => {
    const { tip } = heading;
    const facing: Bridge[] = [];
    const landings = new Map<number, Bridge>();
    // Centre lines stop short of the mask's edge, by less than its width.
    const reach = Math.min(maxGap, REACH_PER_PIXEL * sizes[pieces[tip]]) + widths[tip] + 1;
    forEachAhead(graph, heading, reach + widest, FACING_TIP, (target, distance, ahead) => {
      if (distance > reach + widths[target]) return;
      const opposite = graph.degrees[target] === 1 && headings.get(target);
      const back = opposite ? cosineTo(opposite, heading.from) : -1;
      if (back >= FACING_TIP) facing.push({ tip, target, cost: distance / (ahead * back) ** 2 });
      if (ahead < FACING_STALK || pieces[target] === pieces[tip]) return;
      const cost = distance / (ahead * ahead) ** 2;
      if (cost < (landings.get(pieces[target])?.cost ?? Infinity))
        landings.set(pieces[target], { tip, target, cost });
    });
    toTips.push(...facing.sort(byCost).slice(0, MAX_TRIES));
    toStalks.push(...[...landings.values()].sort(byCost).slice(0, MAX_TRIES));
  };
  headings.forEach(propose);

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
    const isApart = rootOf(pieces, bridge.tip) !== rootOf(pieces, bridge.target);
    if (isApart && graph.degrees[bridge.target] < MAX_LINKS) build(bridge);
  }
}

function byCost(a: Bridge, b: Bridge): number {
  return a.cost - b.cost;
}

/** The first pixel of the piece that each pixel is part of, and at those first pixels the pieces' sizes. */
function piecesOf(graph: PixelGraph): { pieces: Int32Array; sizes: Int32Array } {
  const pieces = disjointSets(graph.degrees.length);
  const sizes = new Int32Array(pieces.length);
  for (let pixel = 0; pixel < pieces.length; pixel++) {
    for (let slot = 0; slot < graph.degrees[pixel]; slot++) {
      const other = graph.neighbor(pixel, slot);
      if (other < pixel) unite(pieces, pixel, other);
    }
  }
  for (let pixel = 0; pixel < pieces.length; pixel++) sizes[(pieces[pixel] = pieces[pieces[pixel]])]++;
  return { pieces, sizes };
}

function checkPairs({ graph, mask }: Stalks, tips: number, maxGap: number): void {
  const pairs =
    tips * graph.degrees.length * Math.min(maxGap / mask.width, 1) * Math.min(maxGap / mask.height, 1);
  if (pairs > MAX_PAIRS) {
    const message = `maxGap: ${maxGap} px is too far to search from ${tips} tips; lower it, or remove small objects first`;
    throw new OrchardError('LIMIT_EXCEEDED', message);
  }
}
