import { checkNumber } from '../core/checks.js';
import { floatGrid, isBytes } from '../core/grid.js';
import type { ArrayView } from '../core/types.js';
import { toPointList, type PointList } from '../geometry/point-list.js';
import { threshold } from '../image/threshold.js';
import { findContours, type Contour } from '../morphology/find-contours.js';
import { frameCuts } from './checks.js';
import { outlineOf, type Crossing } from './outline.js';
import type { FrameOptions } from './types.js';

/** Options of `findOutlines`. */
export interface OutlineOptions extends FrameOptions {
  /**
   * Outlines run where the values, interpolated between neighbouring pixels, pass this level.
   * @default 0.5, or for bytes: they are a mask, and outlines run halfway between nonzero and zero
   */
  level?: number;
}

/** A boundary between pixels, with the hierarchy of `findContours`. */
export interface Outline extends Omit<Contour, 'points'> {
  /** In order, as a contour's are. With `frame: 'cut'` those on the frame are left out. */
  points: PointList;
}

/**
 * The sub-pixel boundaries of the regions above a level, in a `[height, width]` probability map, grey image or mask.
 * Its points are those of marching squares, and are what `fitEllipse` should be given.
 */
export function findOutlines(values: ArrayView, options: OutlineOptions = {}): Outline[] {
  const isCut = frameCuts(options);
  const level = checkNumber('level', options.level ?? 0.5);
  const mask = threshold(values, level);
  const size = { width: mask.shape[1], height: mask.shape[0] };
  const isMask = options.level === undefined && isBytes(values.data);
  const crossing = isMask ? undefined : levelCrossing(floatGrid('values', values).data, Math.fround(level));
  return findContours(mask).map((contour) => ({
    ...contour,
    points: toPointList(outlineOf(contour, size, isCut, crossing)),
  }));
}

function levelCrossing(values: Float32Array, level: number): Crossing {
  return (inside, outside) => (values[inside] - level) / (values[inside] - values[outside]);
}
