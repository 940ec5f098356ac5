import type { Point } from '../../core/types.js';
import { distance, dot, normalize, subtract } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import type { Fruit } from './fruit.js';
import { tipOf } from './paths.js';
import type { Step } from './routes.js';

/** Wood within this many radii of a fruit's centre touches it. */
const RIM = 1.3;
// Costs, beside the gap to the rim in radii: of meeting the fruit's side instead of its top, of a tip that points
// past it at a right angle, and of wood that only passes by.
const OFF_TOP = 0.6;
const OFF_AIM = 0.4;
const PASSING = 0.7;

/** A place that a fruit may hang from, as the first step away from it. */
export interface Attachment {
  step: Step;
  cost: number;
}

/** The places that cost less than `mostCost`, cheapest first. Wood that passes by may be followed either way. */
export function attachmentsOf(
  graph: SkeletonGraph,
  { center, radius }: Fruit,
  mostCost: number,
): Attachment[] {
  const costAt = (point: Point): number => {
    const away = distance(point, center);
    return Math.max(away / radius - RIM, 0) + OFF_TOP * (1 - (center.y - point.y) / (away || 1));
  };
  const found: Attachment[] = [];
  graph.edges.forEach(({ from, to, path, length }, edge) => {
    const offer = (node: number, skipped: number, cost: number): void => {
      if (cost < mostCost) found.push({ step: { edge, from: node, skipped, start: 0 }, cost });
    };
    const last = path.length - 1;
    const nearestPossible = (distance(path[0], center) + distance(path[last], center) - length) / 2;
    if (nearestPossible > (RIM + mostCost) * radius) return;
    for (const node of [from, to]) {
      const { point } = graph.nodes[node];
      const heading = tipOf(graph, node)?.heading;
      if (heading)
        offer(node, 0, costAt(point) + OFF_AIM * (1 - dot(heading, normalize(subtract(center, point)))));
    }
    const costs = path.map((point) => costAt(point) + PASSING);
    const at = costs.reduce((best, cost, i) => (cost < costs[best] ? i : best), 0);
    if (at < last) offer(from, at, costs[at]);
    if (at > 0) offer(to, last - at, costs[at]);
  });
  return found.sort((a, b) => a.cost - b.cost);
}
