import ndarray, { type NdArray } from 'ndarray';
import type { Ring } from './ring.js';

/** Points as the library returns them: `[n, 2]`, x and y in pixels. */
export type PointList = NdArray<Float64Array>;

export function toPointList(ring: Ring): PointList {
  return ndarray(ring, [ring.length / 2, 2]);
}
