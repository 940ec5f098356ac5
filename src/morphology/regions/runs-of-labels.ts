import { invalidArgument } from '../../core/errors.js';
import type { Grid } from '../../core/grid.js';
import { checkLimit } from '../../core/limits.js';
import type { LabelledRuns } from './label-runs.js';

/** The runs of equal labels. Object i has the label i + 1, and 0 is background. */
export function runsOfLabels({ data, width, height }: Grid<Int32Array>): LabelledRuns {
  const bounds: number[] = [];
  const objects: number[] = [];
  const rows = new Int32Array(height + 1);
  let count = 0;
  for (let y = 0, row = 0; y < height; y++, row += width) {
    for (let x = 0; x < width;) {
      const label = data[row + x];
      const start = x++;
      if (label === 0) continue;
      if (label < 0) throw invalidArgument('labels', 'no negative label', label);
      while (x < width && data[row + x] === label) x++;
      bounds.push(start, x);
      objects.push(label - 1);
      if (label > count) count = label;
    }
    rows[y + 1] = objects.length;
  }
  checkLimit('labels', count, 'regions');
  return { bounds: new Int32Array(bounds), objects: new Int32Array(objects), rows, count, width, height };
}
