import type { Box } from '../../core/types.js';
import { add, scale } from '../../geometry/vector.js';
import { disjointSets, rootOf, unite } from '../../morphology/disjoint-sets.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import type { Bunch, FruitMap } from './fruit-map.js';
import { routesFrom } from './routes.js';
import { tipsOf, type Tip } from './tips.js';

// Bunches are one cluster if both the wood and the air between them are this short, in fruit radii.
const WOOD_BETWEEN = 10;
const AIR_BETWEEN = 1.5;
/** How far a tip may stop short of its fruit, in its own widths. */
const TIP_REACH = 5;
/** The sine of the steepest rise at which a twig still holds a fruit. */
const STEEPEST_RISE = 0.3;
/** A fruit's radius is at least this many widths of its stalk. */
const SMALLEST_FRUIT = 1.5;

/** Fruit that are picked together, and the tips of the stalks that they hang on. */
export interface Cluster extends Bunch {
  tips: Tip[];
}

export function findClusters(graph: SkeletonGraph, fruit: FruitMap): Cluster[] {
  const held = new Map<number, { tip: Tip; bunch: number }>();
  for (const tip of tipsOf(graph)) {
    const bunch = bunchHeldBy(tip, fruit);
    if (bunch >= 0) held.set(tip.node, { tip, bunch });
  }

  const sets = disjointSets(fruit.bunches.length);
  for (const [node, { bunch }] of held) {
    const own = fruit.bunches[bunch];
    const reach = WOOD_BETWEEN * own.radius;
    for (const [other, { distance }] of routesFrom(graph, [node], reach)) {
      const neighbour = held.get(other)?.bunch;
      if (neighbour === undefined || distance > reach) continue;
      if (gapBetween(own.box, fruit.bunches[neighbour].box) < AIR_BETWEEN * own.radius)
        unite(sets, bunch, neighbour);
    }
  }

  const clusters = new Map<number, Cluster>();
  fruit.bunches.forEach((bunch, index) => {
    const cluster = clusters.get(rootOf(sets, index));
    clusters.set(rootOf(sets, index), { ...(cluster ? merge(cluster, bunch) : bunch), tips: [] });
  });
  for (const { tip, bunch } of held.values()) clusters.get(rootOf(sets, bunch))?.tips.push(tip);
  return [...clusters.values()].filter(({ tips }) => tips.length > 0);
}

/** The bunch just ahead of a tip or just below it, or -1. A twig that runs up behind a fruit does not hold it. */
function bunchHeldBy({ point, heading, width }: Tip, fruit: FruitMap): number {
  if (heading.y < -STEEPEST_RISE) return -1;
  for (let ahead = width / 2; ahead <= TIP_REACH * width; ahead += width / 2) {
    for (const direction of [heading, { x: 0, y: 1 }]) {
      const bunch = fruit.bunchAt(add(point, scale(direction, ahead)));
      if (bunch >= 0 && fruit.bunches[bunch].radius > SMALLEST_FRUIT * width) return bunch;
    }
  }
  return -1;
}

function gapBetween(a: Box, b: Box): number {
  return Math.hypot(Math.max(a.x1 - b.x2, b.x1 - a.x2, 0), Math.max(a.y1 - b.y2, b.y1 - a.y2, 0));
}

function merge(a: Bunch, b: Bunch): Bunch {
  const box = {
    x1: Math.min(a.box.x1, b.box.x1),
    y1: Math.min(a.box.y1, b.box.y1),
    x2: Math.max(a.box.x2, b.box.x2),
    y2: Math.max(a.box.y2, b.box.y2),
  };
  return { box, area: a.area + b.area, radius: Math.max(a.radius, b.radius) };
}
