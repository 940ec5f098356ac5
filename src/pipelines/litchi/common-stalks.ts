import type { Point } from '../../core/types.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import type { Cluster } from './clusters.js';
import { nodesBack, routesFrom, type Route } from './routes.js';

/** How far from the fruit the wood is followed, in fruit radii. */
const REACH = 8;
/** The height that a pixel of wood on the way costs, so that a stalk beats a long, level twig. */
const DETOUR = 0.2;

/** The wood from a cluster's first fork, or from its only fruit, towards the tree. */
export interface Stalk {
  path: Point[];
  widths: number[];
  /** The share of the cluster's tips that hang on it. */
  share: number;
}

/** One stalk for each piece of wood that the cluster hangs on: leaves and fruit cut the wood into several. */
export function commonStalks(graph: SkeletonGraph, cluster: Cluster): Stalk[] {
  const reach = REACH * cluster.radius;
  const stalks: Stalk[] = [];
  let left = cluster.tips.map(({ node }) => node);
  while (left.length > 0) {
    const [first] = left;
    const source = highest(graph, routesFrom(graph, [first], reach));
    const routes = routesFrom(graph, [source], 2 * reach);
    const tips = left.filter((node) => routes.has(node) && node !== source);
    left = left.filter((node) => node !== first && !routes.has(node));

    const loads = new Map<number, number>();
    for (const node of tips.flatMap((tip) => nodesBack(routes, tip)))
      loads.set(node, (loads.get(node) ?? 0) + 1);
    loads.delete(source);
    const fork = lowestWithMost(loads, routes);
    if (fork === undefined) continue;
    stalks.push({ ...woodBack(graph, routes, fork), share: (loads.get(fork) ?? 0) / cluster.tips.length });
  }
  return stalks;
}

/** Clusters hang, so the tree is upwards. */
function highest({ nodes }: SkeletonGraph, routes: Map<number, Route>): number {
  const heightOf = (node: number): number =>
    -nodes[node].point.y - DETOUR * (routes.get(node)?.distance ?? 0);
  return [...routes.keys()].reduce((best, node) => (heightOf(node) > heightOf(best) ? node : best));
}

/** Of the nodes that carry the most tips, the one furthest from the source. */
function lowestWithMost(loads: Map<number, number>, routes: Map<number, Route>): number | undefined {
  const distanceOf = (node: number): number => routes.get(node)?.distance ?? 0;
  return [...loads].sort(([a, loadA], [b, loadB]) => loadB - loadA || distanceOf(b) - distanceOf(a))[0]?.[0];
}

function woodBack(graph: SkeletonGraph, routes: Map<number, Route>, start: number): Omit<Stalk, 'share'> {
  const pieces = nodesBack(routes, start).flatMap((node) => {
    const step = routes.get(node)?.step;
    if (!step) return [];
    const { from, path, widths } = graph.edges[step.edge];
    return [from === node ? { path, widths } : { path: [...path].reverse(), widths: [...widths].reverse() }];
  });
  return { path: pieces.flatMap(({ path }) => path), widths: pieces.flatMap(({ widths }) => widths) };
}
