import type { Grid } from '../../core/grid.js';
import type { Point } from '../../core/types.js';
import { distance } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import { BRANCH } from './class-map.js';
import type { Cluster } from './clusters.js';
import type { Fruit } from './fruit.js';
import { sectionAt, stretchAlong } from './paths.js';
import type { Cut } from './types.js';

// How far up the stalk the blade goes if nothing is in its way, and at most, in fruit radii.
const ABOVE_FRUIT = 0.9;
const ABOVE_FORK = 0.4;
const FURTHEST = 4;

/** What is known of one photo. */
export interface Scene {
  graph: SkeletonGraph;
  fruit: readonly Fruit[];
  classMap: Grid;
  confidenceAt: (point: Point) => number;
}

/** The best place on a cluster's common stalk where it is in plain sight, not bridged behind a leaf. */
export function placeCut({ stalks, steps }: Cluster, scene: Scene): Cut | undefined {
  const stretch = stretchAlong(scene.graph, steps);
  const { path } = stretch;
  const radius = Math.max(...stalks.map(({ fruit }) => fruit.radius));
  const holdsFruit = Math.max(
    ...stalks.map(({ fruit, grip }) => fruit.certainty ** 2 * ramp(grip, -0.5, 0.8)),
  );
  const isLong = ramp(path.length / radius, -0.3, 1.5);
  // Fruit far smaller than the photo's largest are distant, and the wood beside them is rarely theirs.
  const isClose = ramp(radius / Math.max(...scene.fruit.map((fruit) => fruit.radius)), 0.1, 0.45);
  const support = holdsFruit * isLong * isClose;
  const wanted = Math.min((stalks.length > 1 ? ABOVE_FORK : ABOVE_FRUIT) * radius, path.length / 2);

  let best: Cut | undefined;
  for (let at = 0; at < Math.min(path.length, FURTHEST * radius); at += Math.ceil(radius / 8)) {
    if (scene.classMap.data[path[at].y * scene.classMap.width + path[at].x] !== BRANCH) continue;
    const isNear = at < wanted ? ramp(at / wanted, -1, 1) : ramp((at - wanted) / radius, 8, 0);
    if (support * isNear <= (best?.score ?? 0)) continue;
    const section = sectionAt(stretch, at);
    const score = support * isNear * fitness(section, radius, scene);
    if (score > (best?.score ?? 0)) best = { ...section, score };
  }
  return best;
}

/** How much a place looks like a hanging stalk, of a width to bear such fruit, with room for a blade. */
function fitness({ point, direction, width }: Omit<Cut, 'score'>, radius: number, scene: Scene): number {
  const hangs = ramp(direction.y, -1.5, 0.7);
  const bears = ramp(radius / width, 0.8, 3) * ramp(radius / width, 16, 6.5);
  const nearest = (fruit: readonly Fruit[]): number =>
    Math.min(...fruit.map((one) => distance(one.center, point) / one.radius));
  const hasRoom = ramp(nearest(scene.fruit), 0.8, 1.6);
  // With fruit just overhead, this is a stalk inside a cluster.
  const isOnTop = ramp(nearest(scene.fruit.filter((one) => one.center.y < point.y - one.radius / 2)), 1, 3);
  return scene.confidenceAt(point) * hangs * bears * hasRoom * isOnTop;
}

/** 0 at `worst`, 1 at `best`, and level beyond both. */
function ramp(value: number, worst: number, best: number): number {
  return Math.min(Math.max((value - worst) / (best - worst), 0), 1);
}
