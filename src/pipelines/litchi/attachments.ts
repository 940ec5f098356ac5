import type { Point } from '../../core/types.js';
import { distance, dot, normalize, subtract } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import type { Fruit } from './fruit.js';
import { tipOf } from './paths.js';

/** Wood within this many radii of a fruit's centre touches it. */
const RIM = 1.15;
// Costs, beside the gap to the rim in radii: of meeting the fruit's side instead of its top, of a tip that points
// past it at a right angle, and of wood that only passes by.
const OFF_TOP = 0.6;
const OFF_AIM = 0.4;
const PASSING = 0.4;

/** A node that a fruit may hang from. */
export interface Attachment {
  node: number;
  cost: number;
}

/** The nodes that cost less than `mostCost`, cheapest first. Wood that passes by stands for its nearer end. */
export function attachmentsOf(
  graph: SkeletonGraph,
  { center, radius }: Fruit,
  mostCost: number,
): Attachment[] {
  const costs = new Map<number, number>();
  const offer = (node: number, point: Point, extra: number): void => {
    const away = distance(point, center);
    const cost =
      Math.max(away / radius - RIM, 0) + OFF_TOP * (1 - (center.y - point.y) / (away || 1)) + extra;
    if (cost < (costs.get(node) ?? mostCost)) costs.set(node, cost);
  };
  for (const { from, to, path, length } of graph.edges) {
    const [toFirst, toLast] = [distance(path[0], center), distance(path[path.length - 1], center)];
    if ((toFirst + toLast - length) / 2 > (RIM + mostCost) * radius) continue;
    for (const node of [from, to]) {
      const { point } = graph.nodes[node];
      const heading = tipOf(graph, node)?.heading;
      if (heading) offer(node, point, OFF_AIM * (1 - dot(heading, normalize(subtract(center, point)))));
    }
    for (let i = 0; i < path.length; i += Math.ceil(radius / 4))
      offer(toFirst < toLast ? from : to, path[i], PASSING);
  }
  return Array.from(costs, ([node, cost]) => ({ node, cost })).sort((a, b) => a.cost - b.cost);
}
