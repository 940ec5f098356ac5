import { distance } from '../../geometry/vector.js';
import { clustersOf } from './clusters.js';
import { MOST_FRUIT } from './fruit.js';
import { placeCut, type Scene } from './place-cut.js';
import { stalkOf } from './stalks.js';
import type { Cut } from './types.js';

/** Cuts nearer to each other than this many widths are one. */
const SAME_CUT = 4;

/** One cut for each cluster, best first. */
export function findCuts(scene: Scene): Cut[] {
  const fruit = [...scene.fruit].sort((a, b) => b.radius - a.radius).slice(0, MOST_FRUIT);
  const clusters = clustersOf(fruit.flatMap((one) => stalkOf(scene.graph, one) ?? []));
  const placed = clusters.flatMap((cluster) => placeCut(cluster, { ...scene, fruit }) ?? []);
  const cuts: Cut[] = [];
  for (const cut of placed.sort((a, b) => b.score - a.score)) {
    if (cuts.every(({ point, width }) => distance(point, cut.point) > SAME_CUT * width)) cuts.push(cut);
  }
  return cuts;
}
