import type { Grid } from '../../core/grid.js';
import type { Runs } from '../runs.js';

/** The foreground, divided by the peak that the steepest way up from each pixel leads to. */
export interface Basins {
  /** 0 for background, and i + 1 for the pixels that lead to `peaks[i]`. */
  labels: Int32Array;
  /** The height of each peak. */
  peaks: number[];
}

export function basinsOf({ bounds, rows }: Runs, relief: Grid<Float32Array>): Basins {
  const { data, width, height } = relief;
  const labels = new Int32Array(data.length);
  const peaks: number[] = [];
  const trail: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      for (let start = y * width + bounds[2 * run]; start < y * width + bounds[2 * run + 1]; start++) {
        let at = start;
        let steps = 0;
        while (labels[at] === 0) {
          const next = uphill(relief, at);
          if (next === at) labels[at] = peaks.push(data[at]);
          trail[steps++] = at;
          at = next;
        }
        while (steps > 0) labels[trail[--steps]] = labels[at];
      }
    }
  }
  return { labels, peaks };
}

/** The neighbour with the steepest rise; on level ground, one that comes earlier; at a peak, the pixel itself. */
function uphill({ data, width, height }: Grid<Float32Array>, at: number): number {
  const y = (at / width) | 0;
  const x = at - y * width;
  const here = data[at];
  let best = at;
  let steepest = 0;
  for (let dy = y > 0 ? -1 : 0; dy <= 1 && y + dy < height; dy++) {
    for (let dx = x > 0 ? -1 : 0; dx <= 1 && x + dx < width; dx++) {
      const other = at + dy * width + dx;
      const there = data[other];
      if (there < here) continue;
      const slope = dx * dy === 0 ? there - here : (there - here) * Math.SQRT1_2;
      if (slope > steepest || (best === at && other < at)) {
        best = other;
        steepest = slope;
      }
    }
  }
  return best;
}
