import type { LabelledRuns } from './label-runs.js';

/**
 * Each object's perimeter by Crofton's formula: π times the mean number of its stretches along level, upright and
 * diagonal lines, a diagonal one counting 1/√2. A stretch is a pixel without a neighbour before it on the line.
 */
export function perimetersOf({ bounds, rows, objects, count, height }: LabelledRuns): Float64Array {
  const stretches = new Float64Array(count);
  for (let y = 0; y < height; y++) {
    for (let run = rows[y], first = rows[Math.max(y - 1, 0)]; run < rows[y + 1]; run++) {
      const start = bounds[2 * run];
      const end = bounds[2 * run + 1];
      let upright = end - start;
      let diagonal = 2 * upright;
      while (first < rows[y] && bounds[2 * first + 1] < start) first++;
      for (let above = first; above < rows[y] && bounds[2 * above] <= end; above++) {
        if (objects[above] !== objects[run]) continue;
        const from = bounds[2 * above];
        const to = bounds[2 * above + 1];
        upright -= overlap(start, end, from, to);
        diagonal -= overlap(start, end, from - 1, to - 1) + overlap(start, end, from + 1, to + 1);
      }
      stretches[objects[run]] += 1 + upright + diagonal * Math.SQRT1_2;
    }
  }
  return stretches.map((sum) => (sum * Math.PI) / 4);
}

function overlap(start: number, end: number, from: number, to: number): number {
  return Math.max(Math.min(end, to) - Math.max(start, from), 0);
}
