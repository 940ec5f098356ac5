import { checkChoice } from '../../core/checks.js';
import type { MaskInput } from '../../core/types.js';
import { disjointSets, numberSets, unite } from '../disjoint-sets.js';
import { checkOptions } from '../options.js';
import { maskRuns, type Runs } from '../runs.js';

/** Options of the operations that tell objects apart. */
export interface ConnectivityOptions {
  /**
   * 8 joins pixels that touch at a corner, as OpenCV does; 4 only those that share a side, as SciPy does.
   * @default 8
   */
  connectivity?: 4 | 8;
}

/** Runs that are grouped into objects. */
export interface LabelledRuns extends Runs {
  /** The object of each run, from 0. */
  objects: Int32Array;
  count: number;
}

export function connectivityOf(options: ConnectivityOptions): 4 | 8 {
  return checkChoice('connectivity', checkOptions(options).connectivity ?? 8, [4, 8]);
}

/** Checks a mask and the options, and finds the mask's objects. */
export function objectsOf(mask: MaskInput, options: ConnectivityOptions): LabelledRuns {
  return labelRuns(maskRuns(mask), connectivityOf(options));
}

/** Groups the runs that touch, numbering the groups in reading order. */
export function labelRuns(runs: Runs, connectivity: 4 | 8): LabelledRuns {
  const { bounds, rows, height } = runs;
  const slack = connectivity === 8 ? 1 : 0;
  const objects = disjointSets(rows[height]);
  for (let y = 1; y < height; y++) {
    const aboveEnd = rows[y];
    const rowEnd = rows[y + 1];
    for (let above = rows[y - 1], run = aboveEnd; above < aboveEnd && run < rowEnd;) {
      const endAbove = bounds[2 * above + 1];
      const end = bounds[2 * run + 1];
      if (bounds[2 * above] < end + slack && bounds[2 * run] < endAbove + slack) unite(objects, above, run);
      if (endAbove < end) above++;
      else run++;
    }
  }
  return { ...runs, objects, count: numberSets(objects) };
}
