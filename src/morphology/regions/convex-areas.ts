import { extendChain } from '../../geometry/hull-ring.js';
import type { LabelledRuns } from './label-runs.js';
import type { Component } from './measure-components.js';

/** For each object, the number of pixel centres in or on the convex hull of the midpoints of its pixels' sides. */
export function convexAreas(
  { bounds, rows, objects, height }: LabelledRuns,
  components: Component[],
): number[] {
  const lefts = components.map((): number[] => []);
  const rights = components.map((): number[] => []);
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      const left = lefts[objects[run]];
      const right = rights[objects[run]];
      // The left side is mirrored, so that both are right sides.
      if (left.length === 0 || left[left.length - 2] !== y) {
        left.push(y, -bounds[2 * run]);
        right.push(y, 0);
      }
      right[right.length - 1] = bounds[2 * run + 1] - 1;
    }
  }
  return components.map(
    ({ box }, object) => sumOfReaches(lefts[object]) + sumOfReaches(rights[object]) + box.y2 - box.y1,
  );
}

/** From the y and x of each row's last pixel, the sum over all rows of the last x inside the hull. */
function sumOfReaches(ends: number[]): number {
  // In half pixels, to stay whole.
  const hull: number[] = [];
  for (let i = 0; i < ends.length; i += 2) {
    for (let dy = -1; dy <= 1; dy++) {
      const y = 2 * ends[i] + dy;
      const x = 2 * ends[i + 1] + (dy === 0 ? 1 : 0);
      extendChain(hull, y, x, -1);
    }
  }
  let sum = 0;
  for (let i = 2; i < hull.length; i += 2) {
    const [top, bottom, from, to] = [hull[i - 2], hull[i], hull[i - 1], hull[i + 1]];
    for (let y = top + (top & 1); y < bottom; y += 2) {
      sum += Math.floor((from + ((to - from) * (y - top)) / (bottom - top)) / 2);
    }
  }
  return sum;
}
