import type { Grid } from '../../core/grid.js';
import type { Point } from '../../core/types.js';
import { distance, normalize, subtract } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import { BRANCH } from './class-map.js';
import { findClusters, type Cluster } from './clusters.js';
import { commonStalks, type Stalk } from './common-stalks.js';
import type { FruitMap } from './fruit-map.js';
import type { Cut } from './types.js';

/** How far above the fork the blade goes, in fruit radii. */
const CLEARANCE = 0.7;

/** What is known of one photo. */
export interface Scene {
  graph: SkeletonGraph;
  fruit: FruitMap;
  classMap: Grid;
  confidenceAt?: (point: Point) => number;
}

/** The best cut of each cluster, best first. */
export function findCuts(scene: Scene): Cut[] {
  const found = findClusters(scene.graph, scene.fruit).flatMap((cluster) =>
    commonStalks(scene.graph, cluster)
      .flatMap((stalk) => cutOn(stalk, cluster, scene) ?? [])
      .sort(byScore)
      .slice(0, 1),
  );
  const cuts: Cut[] = [];
  for (const cut of found.sort(byScore)) {
    if (cuts.every(({ point, width }) => distance(point, cut.point) > 4 * width)) cuts.push(cut);
  }
  return cuts;
}

function byScore(a: Cut, b: Cut): number {
  return b.score - a.score;
}

function cutOn(stalk: Stalk, cluster: Cluster, scene: Scene): Cut | undefined {
  const { path, widths, share } = stalk;
  const { radius, box } = cluster;
  const at = nearestOnWood(path, Math.round(Math.min(CLEARANCE * radius, path.length / 2)), scene.classMap);
  if (at === undefined) return undefined;
  const point = path[at];
  const span = Math.ceil(2 * widths[at]);
  const [first, last] = [Math.max(0, at - span), Math.min(path.length - 1, at + span)];
  const direction = normalize(subtract(path[first], path[last]));
  const near = widths.slice(first, last + 1).sort((a, b) => a - b);
  const width = near[near.length >> 1];

  const factors = {
    conf: scene.confidenceAt?.(point) ?? 1,
    share: 0.5 + 0.5 * share,
    above: ramp((box.y1 - point.y) / radius, -1.5, 0.2),
    hang: ramp(direction.y, -0.8, 0.6),
    length: ramp(path.length / radius, -0.5, 1.2),
    size: ramp(radius / width, 1, 4),
    aside: ramp(Math.abs(point.x - (box.x1 + box.x2) / 2) / (box.x2 - box.x1), 1.6, 0.4),
  };
  const score = Object.values(factors).reduce((a, b) => a * b, scene.fruit.certainty);
  return { point, direction, width, score };
}

/** The index nearest to `wanted` where the stalk is in plain sight, not bridged behind a leaf. */
function nearestOnWood(path: Point[], wanted: number, { data, width }: Grid): number | undefined {
  for (let offset = 0; offset < path.length; offset++) {
    for (const at of [wanted + offset, wanted - offset]) {
      if (path[at] && data[path[at].y * width + path[at].x] === BRANCH) return at;
    }
  }
  return undefined;
}

/** 0 at `worst`, 1 at `best`, and level beyond both. */
function ramp(value: number, worst: number, best: number): number {
  return Math.min(Math.max((value - worst) / (best - worst), 0), 1);
}
