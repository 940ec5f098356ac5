import type { Packed } from '../packed.js';
import type { PixelGraph } from './pixel-graph.js';

/** A skeleton with the mask that it came from. */
export interface Stalks {
  graph: PixelGraph;
  mask: Packed;
  /** The mask's width at each pixel of the graph. */
  widths: Float64Array;
  widest: number;
}
