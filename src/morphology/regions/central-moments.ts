import type { LabelledRuns } from './label-runs.js';
import type { Component } from './measure-components.js';

/** The sums of x², xy and y² for each object, measured from its centroid. */
export function centralMoments(
  { bounds, rows, objects, height }: LabelledRuns,
  components: Component[],
): Float64Array {
  const sums = new Float64Array(3 * components.length);
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      const { centroid } = components[objects[run]];
      const length = bounds[2 * run + 1] - bounds[2 * run];
      const dx = bounds[2 * run] + (length - 1) / 2 - centroid.x;
      const dy = y - centroid.y;
      sums[3 * objects[run]] += length * (dx * dx + (length * length - 1) / 12);
      sums[3 * objects[run] + 1] += length * dx * dy;
      sums[3 * objects[run] + 2] += length * dy * dy;
    }
  }
  return sums;
}
