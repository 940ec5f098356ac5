import type { Box } from '../core/types.js';
import { boxArea } from './box.js';

/** What an intersection is divided by: the union (`iou`), or the smaller of the two shapes (`ios`). */
export type OverlapMetric = 'iou' | 'ios';

/** Intersection over union of two boxes, from 0 to 1. Boxes with no area give 0. */
export function boxIoU(a: Box, b: Box): number {
  return overlapRatio('iou', boxArea(a), boxArea(b), boxIntersection(a, b));
}

/** Intersection over the smaller box's area, from 0 to 1: it is 1 when one box holds the other. */
export function boxIoS(a: Box, b: Box): number {
  return overlapRatio('ios', boxArea(a), boxArea(b), boxIntersection(a, b));
}

/** The area that two checked boxes share. */
export function boxIntersection(a: Box, b: Box): number {
  const width = Math.min(a.x2, b.x2) - Math.max(a.x1, b.x1);
  const height = Math.min(a.y2, b.y2) - Math.max(a.y1, b.y1);
  return width > 0 && height > 0 ? width * height : 0;
}

/** The overlap of any two shapes, from their areas and the area that they share. */
export function overlapRatio(metric: OverlapMetric, areaA: number, areaB: number, shared: number): number {
  if (shared <= 0) return 0;
  return Math.min(1, shared / (metric === 'iou' ? areaA + areaB - shared : Math.min(areaA, areaB)));
}
