import TinyQueue from 'tinyqueue';
import type { SkeletonGraph } from '../../morphology/graph/types.js';

/** How a node is reached from the nearest start. A start has no step. */
export interface Route {
  distance: number;
  step?: { edge: number; from: number };
}

/** The shortest routes along the wood, nearest first. Nodes further than `reach` are met, but not passed. */
export function routesFrom(
  graph: SkeletonGraph,
  starts: readonly number[],
  reach: number,
): Map<number, Route> {
  const routes = new Map<number, Route>();
  const queue = new TinyQueue<Route & { node: number }>(
    starts.map((node) => ({ node, distance: 0 })),
    (a, b) => a.distance - b.distance,
  );
  for (let next = queue.pop(); next; next = queue.pop()) {
    const { node, distance } = next;
    if (routes.has(node)) continue;
    routes.set(node, next);
    if (distance > reach) continue;
    for (const edge of graph.nodes[node].edges) {
      const { from, to, length } = graph.edges[edge];
      queue.push({
        node: from === node ? to : from,
        distance: distance + length,
        step: { edge, from: node },
      });
    }
  }
  return routes;
}

/** The nodes from `node` back to its start, both included. */
export function nodesBack(routes: Map<number, Route>, node: number): number[] {
  const nodes = [node];
  for (let step = routes.get(node)?.step; step; step = routes.get(step.from)?.step) nodes.push(step.from);
  return nodes;
}
