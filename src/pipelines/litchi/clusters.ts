import { distance } from '../../geometry/vector.js';
import type { Fruit } from './fruit.js';
import type { Step } from './routes.js';
import type { Stalk } from './stalks.js';

// Fruit are picked together if their stalks meet within this many radii, and they hang this close.
const MEET_WITHIN = 5;
const HANG_WITHIN = 3;
/** A stalk with less grip than this is too doubtful to move a cluster's cut higher. */
const FIRM = 0.4;

/** Fruit that one cut frees. */
export interface Cluster {
  stalks: Stalk[];
  /** The common stalk: from the first fork, or from the only fruit, towards the tree. */
  steps: Step[];
}

export function clustersOf(stalks: readonly Stalk[]): Cluster[] {
  const clusters: Cluster[] = [];
  for (const stalk of [...stalks].sort((a, b) => b.grip - a.grip)) {
    let cluster: Cluster = { stalks: [stalk], steps: stalk.steps };
    if (stalk.grip < FIRM && clusters.some((other) => commonSteps(other, cluster))) continue;
    for (let i = clusters.length - 1; i >= 0; i--) {
      const steps = commonSteps(clusters[i], cluster);
      if (!steps) continue;
      cluster = { stalks: [...clusters[i].stalks, ...cluster.stalks], steps };
      clusters.splice(i, 1);
    }
    clusters.push(cluster);
  }
  return clusters;
}

/** The stalk that two clusters share, if they are one. */
function commonSteps(a: Cluster, b: Cluster): Step[] | undefined {
  if (!a.stalks.some(({ fruit }) => b.stalks.some((other) => hangTogether(fruit, other.fruit))))
    return undefined;
  for (const [i, step] of a.steps.entries()) {
    const j = b.steps.findIndex(({ edge, from }) => edge === step.edge && from === step.from);
    if (j < 0) continue;
    const radius = Math.max(a.stalks[0].fruit.radius, b.stalks[0].fruit.radius);
    const climb = Math.min(step.start - a.steps[0].start, b.steps[j].start - b.steps[0].start);
    if (climb > MEET_WITHIN * radius) return undefined;
    return [{ ...step, skipped: Math.max(step.skipped, b.steps[j].skipped) }, ...a.steps.slice(i + 1)];
  }
  return undefined;
}

function hangTogether(a: Fruit, b: Fruit): boolean {
  return distance(a.center, b.center) <= HANG_WITHIN * Math.max(a.radius, b.radius);
}
