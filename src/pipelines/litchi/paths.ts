import { median } from '../../core/median.js';
import type { Point } from '../../core/types.js';
import { normalize, subtract } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import type { Step } from './routes.js';
import type { Cut } from './types.js';

/** The free end of a twig. */
export interface Tip {
  /** The unit vector in which the twig runs out. */
  heading: Point;
  /** Of the twig, back to its fork. */
  length: number;
  width: number;
}

/** A stretch of wood, pixel by pixel. */
export interface Stretch {
  path: Point[];
  widths: number[];
}

export function tipOf({ nodes, edges }: SkeletonGraph, node: number): Tip | undefined {
  if (nodes[node].edges.length !== 1) return undefined;
  const { from, path, length, width } = edges[nodes[node].edges[0]];
  const back = Math.min(path.length - 1, Math.ceil(3 * width));
  const heading = normalize(subtract(nodes[node].point, path[from === node ? back : path.length - 1 - back]));
  return { heading, length, width };
}

export function stretchAlong({ edges }: SkeletonGraph, steps: readonly Step[]): Stretch {
  const along = <Item>({ edge, from, skipped }: Step, items: Item[]): Item[] =>
    (edges[edge].from === from ? items : [...items].reverse()).slice(skipped);
  return {
    path: steps.flatMap((step) => along(step, edges[step.edge].path)),
    widths: steps.flatMap((step) => along(step, edges[step.edge].widths)),
  };
}

/** The wood's place, direction towards the stretch's start, and width, smoothed over a few of its widths. */
export function sectionAt({ path, widths }: Stretch, at: number): Omit<Cut, 'score'> {
  const span = Math.ceil(2 * widths[at]);
  const [first, last] = [Math.max(0, at - span), Math.min(path.length - 1, at + span)];
  const direction = normalize(subtract(path[first], path[last]));
  return { point: path[at], direction, width: median(widths.slice(first, last + 1)) };
}
