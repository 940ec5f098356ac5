import { checkLimit } from '../../core/limits.js';
import type { Box, Point } from '../../core/types.js';
import type { LabelledRuns } from './label-runs.js';

/** One object of a mask. */
export interface Component {
  /** The number of its pixels. */
  area: number;
  /** The edges round its pixels: a lone pixel at (2, 3) has x from 2 to 3 and y from 3 to 4. */
  box: Box;
  /** The mean of its pixels' centres. */
  centroid: Point;
}

const [AREA, SUM_X, SUM_Y, LEFT, TOP, RIGHT, BOTTOM, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7];

export function measureComponents({ bounds, rows, objects, count, height }: LabelledRuns): Component[] {
  checkLimit('mask', count, 'regions');
  const totals = new Float64Array(FIELDS * count);
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      const start = bounds[2 * run];
      const end = bounds[2 * run + 1];
      const at = FIELDS * objects[run];
      if (totals[at + AREA] === 0) {
        totals[at + LEFT] = start;
        totals[at + TOP] = y;
      }
      totals[at + AREA] += end - start;
      totals[at + SUM_X] += (end - start) * (start + end - 1) * 0.5;
      totals[at + SUM_Y] += (end - start) * y;
      if (start < totals[at + LEFT]) totals[at + LEFT] = start;
      if (end > totals[at + RIGHT]) totals[at + RIGHT] = end;
      totals[at + BOTTOM] = y + 1;
    }
  }
  const components: Component[] = [];
  for (let at = 0; at < totals.length; at += FIELDS) {
    const area = totals[at + AREA];
    components.push({
      area,
      box: { x1: totals[at + LEFT], y1: totals[at + TOP], x2: totals[at + RIGHT], y2: totals[at + BOTTOM] },
      centroid: { x: totals[at + SUM_X] / area, y: totals[at + SUM_Y] / area },
    });
  }
  return components;
}
