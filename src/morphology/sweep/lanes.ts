import type { Grid } from '../../core/grid.js';
import type { Point } from '../../core/types.js';
import type { ByteRows } from '../byte-rows.js';
import type { Packed } from '../packed.js';

/** Writes the words from `start` up to `end`, from those at some distance in the same array. */
export interface Pass {
  words: Int32Array;
  start: number;
  end: number;
  /** Whether to merge pixels is to take their minimum, and not their maximum. */
  isErosion: boolean;
}

/** Arithmetic on all the pixels of a word at once, for masks or for grey images. */
export interface Lanes {
  /** What errors call the input. */
  name: string;
  /** Bits a pixel. */
  depth: number;
  pack(rows: ByteRows, margin: Point, planes: number): Packed;
  unpack(packed: Packed): Grid;
  /** The most that one call of `widen` adds to stretches that are `width` pixels long. */
  maxGrowth(width: number): number;
  /** Merges the stretches that start `from` words and `shift` to `shift` + `growth` pixels further on. */
  widen(pass: Pass, from: number, shift: number, growth: number): void;
  /** Merges the words that lie one to four `offsets` further on. */
  stack(pass: Pass, offsets: number[]): void;
  /** Takes away the words that lie `from` further on, stopping at 0. */
  subtract(pass: Pass, from: number): void;
}
