import type { Pixels } from '../core/pixels.js';
import { coverageFilter, filterRows } from './filter-rows.js';
import type { RowSource } from './rows.js';

/** Rows that average all that each new pixel covers. Neither side may grow. */
export function areaRows(pixels: Pixels, width: number, height: number): RowSource {
  return filterRows(pixels, width, height, coverageFilter);
}
