import type { Point } from '../../core/types.js';
import { bitAt } from '../bits.js';
import type { Packed } from '../packed.js';

/** The pixels of the straight line after `from` up to `to`, and the length of it that lies on background. */
export function crossing(mask: Packed, from: Point, to: Point): { path: Point[]; gap: number } {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  const path: Point[] = [];
  let gap = 0;
  for (let step = 1, last = from; step <= steps; step++) {
    const x = from.x + Math.round(((to.x - from.x) * step) / steps);
    const y = from.y + Math.round(((to.y - from.y) * step) / steps);
    if (!bitAt(mask, x, y)) gap += x !== last.x && y !== last.y ? Math.SQRT2 : 1;
    path.push((last = { x, y }));
  }
  return { path, gap };
}
