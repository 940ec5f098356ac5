import type { Grid } from '../../core/grid.js';
import type { Point } from '../../core/types.js';
import type { Packed } from '../packed.js';

/** Words of pixels, and an offset into them. */
export interface Tap {
  words: Int32Array;
  offset: number;
}

/**
 * Arithmetic on all the pixels of a word at once, for masks or for grey images. To merge pixels is to take their
 * minimum when eroding, and their maximum otherwise.
 */
export interface Lanes {
  /** What errors call the input. */
  name: string;
  /** Bits a pixel. */
  depth: number;
  pack(grid: Grid, margin: Point): Packed;
  unpack(packed: Packed): Grid;
  /** The most that one call of `widen` adds to stretches that are `width` pixels long. */
  maxGrowth(width: number): number;
  /** Merges, for each pixel x, the stretches of `source` that start from x + `shift` to x + `shift` + `growth`. */
  widen(out: Int32Array, source: Int32Array, shift: number, growth: number, isErosion: boolean): void;
  /** Merges one to three taps into the words from `start` up to `end`. */
  stack(out: Int32Array, taps: Tap[], start: number, end: number, isErosion: boolean): void;
  /** Takes `b` from `a` in place, stopping at 0. */
  subtract(a: Int32Array, b: Int32Array): void;
}
