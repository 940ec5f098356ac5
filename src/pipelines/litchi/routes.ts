import TinyQueue from 'tinyqueue';
import type { SkeletonGraph } from '../../morphology/graph/types.js';

/** A bridged gap is only a guess, so each of its pixels counts this many more in a route's length. */
const BRIDGE_TOLL = 4;

/** One edge of a route, walked from the node `from`. */
export interface Step {
  edge: number;
  from: number;
  /** The route's length up to `from`, in pixels. */
  start: number;
}

/** A way along the wood to `node`. */
export interface Route {
  node: number;
  length: number;
  last?: { step: Step; before: Route };
}

/** The shortest route to each node, shortest first. Nodes further than `reach` are met, but not passed. */
export function routesFrom(graph: SkeletonGraph, start: number, reach: number): Route[] {
  const routes = new Map<number, Route>();
  const queue = new TinyQueue<Route>([{ node: start, length: 0 }], (a, b) => a.length - b.length);
  for (let route = queue.pop(); route; route = queue.pop()) {
    const { node, length } = route;
    if (routes.has(node)) continue;
    routes.set(node, route);
    if (length > reach) continue;
    for (const edge of graph.nodes[node].edges) {
      const { from, to, length: whole, bridged } = graph.edges[edge];
      const more = whole + BRIDGE_TOLL * bridged;
      const last = { step: { edge, from: node, start: length }, before: route };
      queue.push({ node: from === node ? to : from, length: length + more, last });
    }
  }
  return [...routes.values()];
}

export function stepsOf(route: Route): Step[] {
  const steps = [];
  for (let { last } = route; last; last = last.before.last) steps.push(last.step);
  return steps.reverse();
}
