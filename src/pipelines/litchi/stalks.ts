import { distance } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import { attachmentsOf } from './attachments.js';
import type { Fruit } from './fruit.js';
import { routesFrom, stepsOf, type Route, type Step } from './routes.js';

const MOST_COST = 1.5;
const MOST_TRIES = 6;
/** How far the wood is followed, in fruit radii. */
const REACH = 6;
/** Wood that ends nearer to the fruit's centre than this many radii costs more: it may be only a rim of light. */
const LEADS_AWAY = 4.5;
// What a pixel of height and one of distance from the fruit are worth, against a pixel of wood on the way.
const RISE = 2;
const AWAY = 1.5;

/** The wood from one fruit towards the tree. */
export interface Stalk {
  fruit: Fruit;
  steps: Step[];
  /** From 0 to 1: how plainly the fruit hangs on it. */
  grip: number;
}

export function stalkOf(graph: SkeletonGraph, fruit: Fruit): Stalk | undefined {
  const tries = attachmentsOf(graph, fruit, MOST_COST).slice(0, MOST_TRIES);
  const candidates = tries.map(({ step, cost }) => {
    const route = routeToTree(graph, step, fruit);
    const end = graph.nodes[route.node].point;
    const led = distance(end, fruit.center) / (LEADS_AWAY * fruit.radius);
    return { route, end, grip: Math.min(led, 1) - cost / MOST_COST };
  });
  const [best] = candidates.sort((a, b) => b.grip - a.grip || a.end.y - b.end.y);
  return best?.grip > 0 ? { fruit, steps: stepsOf(best.route), grip: best.grip } : undefined;
}

/** Fruit hang, so the tree is away from them, and mostly upwards. */
function routeToTree(graph: SkeletonGraph, first: Step, { center, radius }: Fruit): Route {
  const worth = ({ node, length }: Route): number => {
    const { point } = graph.nodes[node];
    return AWAY * distance(point, center) - RISE * point.y - length;
  };
  return routesFrom(graph, first, REACH * radius).reduce((a, b) => (worth(b) > worth(a) ? b : a));
}
