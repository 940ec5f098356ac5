import { checkChoice, checkOptions } from '../../core/checks.js';
import type { MaskInput } from '../../core/types.js';
import { numberSets, unite } from '../disjoint-sets.js';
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
  const objects = new Int32Array(rows[height]);
  for (let y = 0; y < height; y++) {
    const aboveEnd = rows[y];
    for (let run = aboveEnd, last = rows[y + 1], above = rows[Math.max(y - 1, 0)]; run < last; run++) {
      const start = bounds[2 * run] - slack;
      const end = bounds[2 * run + 1] + slack;
      while (above < aboveEnd && bounds[2 * above + 1] <= start) above++;
      if (above === aboveEnd || bounds[2 * above] >= end) {
        objects[run] = run;
        continue;
      }
      const parent = (objects[run] = objects[objects[above]]);
      while (above + 1 < aboveEnd && bounds[2 * above + 2] < end) {
        if (objects[++above] !== parent) unite(objects, parent, above);
      }
    }
  }
  return { ...runs, objects, count: numberSets(objects) };
}
