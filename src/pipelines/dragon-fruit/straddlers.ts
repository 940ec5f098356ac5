import type { Detection } from '../../core/types.js';
import { boxIntersection } from '../../geometry/box-overlap.js';
import { NeighborGrid } from '../../postprocess/neighbor-grid.js';

// Shares of a box's area: what each of two neighbours must cover, and both together.
const EACH = 0.25;
const TOGETHER = 0.8;

/** Leaves out the boxes that a detector draws across two fruit that touch, beside a box for each. */
export function withoutStraddlers(detections: readonly Detection[]): Detection[] {
  const grid = new NeighborGrid(
    detections.length,
    (i) => detections[i].box,
    () => 0,
  );
  detections.forEach((_, i) => grid.add(i));
  return detections.filter((_, i) => {
    const covering: { other: number; shared: number }[] = [];
    return !grid.some(i, (_, other, shared) => {
      if (other === i || shared < EACH * grid.area(i)) return false;
      const isStraddled = covering.some((first) => {
        const twice = boxIntersection(detections[first.other].box, detections[other].box);
        return first.shared + shared - twice >= TOGETHER * grid.area(i);
      });
      covering.push({ other, shared });
      return isStraddled;
    });
  });
}
