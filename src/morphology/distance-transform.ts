import type { NdArray } from 'ndarray';
import { checkChoice } from '../core/checks.js';
import { toNdArray, type Grid } from '../core/grid.js';
import type { MaskInput } from '../core/types.js';
import { checkOptions } from './options.js';
import { maskRuns, type Runs } from './runs.js';

/** Options of `distanceTransform`. */
export interface DistanceOptions {
  /**
   * Whether what lies outside the frame counts as background. OpenCV and SciPy ignore it.
   * @default 'ignore'
   */
  border?: 'ignore' | 'background';
}

/**
 * The exact Euclidean distance, in pixels, from each pixel's centre to that of the nearest background pixel.
 * It is 0 on the background, and `Infinity` everywhere if there is no background.
 *
 * Felzenszwalb and Huttenlocher (2012), "Distance transforms of sampled functions", applied run by run, so
 * that the background costs nothing.
 */
export function distanceTransform(mask: MaskInput, options: DistanceOptions = {}): NdArray<Float32Array> {
  const border = checkChoice('border', checkOptions(options).border ?? 'ignore', ['ignore', 'background']);
  return toNdArray(distancesOf(maskRuns(mask), border === 'ignore' ? Infinity : 0));
}

/** `outside` is the distance that the pixels beyond the frame have. */
export function distancesOf(runs: Runs, outside: number): Grid<Float32Array> {
  const { bounds, rows, width, height } = runs;
  const data = distancesUp(runs, outside);
  const envelope = {
    column: new Float64Array(width).fill(outside),
    sites: new Int32Array(width + 2),
    heights: new Float64Array(width + 2),
    outside,
  };
  const { column } = envelope;
  for (let y = height - 1; y >= 0; y--) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      const start = bounds[2 * run];
      const end = bounds[2 * run + 1];
      for (let x = start, at = y * width + start; x < end; x++, at++) {
        const down = y + 1 < height && data[at + width] === 0 ? 1 : column[x] + 1;
        column[x] = down < data[at] ? down : data[at];
      }
      solveRun(envelope, start, end, data, y * width);
    }
  }
  return { data, width, height };
}

/** The distance from each pixel straight up to the background. */
function distancesUp({ bounds, rows, width, height }: Runs, outside: number): Float32Array {
  const data = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      const end = y * width + bounds[2 * run + 1];
      for (let at = y * width + bounds[2 * run]; at < end; at++)
        data[at] = (y ? data[at - width] : outside) + 1;
    }
  }
  return data;
}

/** The lower envelope of the parabolas (x − site)² + column[site]², each stored as site² + column[site]². */
interface Envelope {
  /** The vertical distance to the background from each pixel of the current row. */
  column: Float64Array;
  sites: Int32Array;
  heights: Float64Array;
  outside: number;
}

/** Nothing beyond the background pixels at a run's two ends can be nearer than they are. */
function solveRun(envelope: Envelope, start: number, end: number, data: Float32Array, row: number): void {
  const { column, sites, heights, outside } = envelope;
  let top = -1;
  for (let x = start - 1; x <= end; x++) {
    const vertical = x >= start && x < end ? column[x] : x < 0 || x === column.length ? outside : 0;
    if (vertical === Infinity) continue;
    const height = x * x + vertical * vertical;
    while (
      top > 0 &&
      (height - heights[top]) * (sites[top] - sites[top - 1]) <=
        (heights[top] - heights[top - 1]) * (x - sites[top])
    ) {
      top--;
    }
    sites[++top] = x;
    heights[top] = height;
  }
  if (top < 0) return;
  for (let x = start, k = 0; x < end; x++) {
    while (k < top && heights[k + 1] - heights[k] < 2 * x * (sites[k + 1] - sites[k])) k++;
    data[row + x] = Math.sqrt(heights[k] + x * (x - 2 * sites[k]));
  }
}
