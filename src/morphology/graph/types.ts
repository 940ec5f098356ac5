import type { Point } from '../../core/types.js';

/** A place where centre lines end or meet. */
export interface SkeletonNode {
  point: Point;
  /** A `tip` has one edge, or none if it is a lone dot; a `fork` three or more; a `loop` marks a plain ring. */
  kind: 'tip' | 'fork' | 'loop';
  /** Indices of the edges that end here. An edge with both ends here is listed twice. */
  edges: number[];
}

/** A centre line from one node to the next. All sizes are in pixels. */
export interface SkeletonEdge {
  /** The index of the node at the start of `path`. */
  from: number;
  /** The index of the node at the end of `path`. */
  to: number;
  /** Neighbouring pixels in order, both nodes included. */
  path: Point[];
  /** The mask's width at each point of `path`; across a gap it is interpolated. */
  widths: number[];
  /** Along `path`, a diagonal step counting √2. */
  length: number;
  /** The median of `widths`. */
  width: number;
  /** The part of `length` that crosses gaps in the mask. */
  bridged: number;
}

/** A mask's centre lines as a graph, in plain data. */
export interface SkeletonGraph {
  nodes: SkeletonNode[];
  edges: SkeletonEdge[];
}

/** Options of `skeletonGraph`. */
export interface SkeletonGraphOptions {
  /**
   * Side branches that are shorter than this from fork to tip, in pixels, are removed. 0 keeps them all.
   * @default the mask's width at the fork, which removes what bumps of the outline cause
   */
  minSpurLength?: number;
  /**
   * The longest stretch of background, in pixels, that is bridged where a tip points at another tip or at a
   * separate stalk. At most 4,096.
   * @default 0
   */
  maxGap?: number;
}
