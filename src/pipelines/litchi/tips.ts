import type { Point } from '../../core/types.js';
import { normalize, subtract } from '../../geometry/vector.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';

/** The free end of a twig. */
export interface Tip {
  node: number;
  point: Point;
  /** The unit vector in which the twig runs out. */
  heading: Point;
  /** Of the twig, back to its fork. */
  length: number;
  width: number;
}

export function tipsOf({ nodes, edges }: SkeletonGraph): Tip[] {
  return nodes.flatMap(({ point, edges: own }, node) => {
    if (own.length !== 1) return [];
    const { from, path, length, width } = edges[own[0]];
    const back = Math.min(path.length - 1, Math.ceil(3 * width));
    const heading = normalize(subtract(point, path[from === node ? back : path.length - 1 - back]));
    return [{ node, point, heading, length, width }];
  });
}
