import TinyQueue from 'tinyqueue';
import type { SkeletonGraph } from '../../morphology/graph/types.js';

/** A bridged gap is only a guess, so each of its pixels counts this many more in a route's length. */
const BRIDGE_TOLL = 4;

/** One edge of a route, walked from the node `from`. */
export interface Step {
  edge: number;
  from: number;
  /** How many of the edge's points lie before the route's beginning. */
  skipped: number;
  /** The route's length before this step, in pixels. */
  start: number;
}

/** A way along the wood to `node`. */
export interface Route {
  node: number;
  length: number;
  last: Step;
  before?: Route;
}

/** The shortest route to each node, after the step `first`. Nodes further than `reach` are met, but not passed. */
export function routesFrom(graph: SkeletonGraph, first: Step, reach: number): Route[] {
  const walk = (last: Step, before?: Route): Route => {
    const { from, to, path, length, bridged } = graph.edges[last.edge];
    const walked = (length + BRIDGE_TOLL * bridged) * (1 - last.skipped / path.length);
    return { node: from === last.from ? to : from, length: last.start + walked, last, before };
  };
  const routes = new Map<number, Route>();
  const queue = new TinyQueue([walk(first)], (a, b) => a.length - b.length);
  for (let route = queue.pop(); route; route = queue.pop()) {
    const { node, length } = route;
    if (routes.has(node)) continue;
    routes.set(node, route);
    if (length > reach) continue;
    for (const edge of graph.nodes[node].edges) {
      if (edge !== first.edge) queue.push(walk({ edge, from: node, skipped: 0, start: length }, route));
    }
  }
  return [...routes.values()];
}

export function stepsOf(route: Route): Step[] {
  const steps = [];
  for (let part: Route | undefined = route; part; part = part.before) steps.push(part.last);
  return steps.reverse();
}
