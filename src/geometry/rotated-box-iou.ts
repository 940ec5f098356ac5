import { overlapRatio, type OverlapMetric } from './box-overlap.js';
import { signedArea } from './ring.js';
import { checkRotatedBox, type RotatedBox } from './rotated-box.js';

/** Intersection over union of two rotated boxes, from 0 to 1. Boxes with no area give 0. */
export function rotatedBoxIoU(a: RotatedBox, b: RotatedBox): number {
  return rotatedOverlap('iou', checkRotatedBox('a', a), checkRotatedBox('b', b));
}

/** The overlap of two checked boxes: `b`, as seen from `a`, is clipped by each of the sides of `a`. */
export function rotatedOverlap(metric: OverlapMetric, a: RotatedBox, b: RotatedBox): number {
  const dx = b.center.x - a.center.x;
  const dy = b.center.y - a.center.y;
  const x = dx * Math.cos(a.angle) + dy * Math.sin(a.angle);
  const y = dy * Math.cos(a.angle) - dx * Math.sin(a.angle);
  const cos = Math.cos(b.angle - a.angle) / 2;
  const sin = Math.sin(b.angle - a.angle) / 2;
  let ring: number[] = [];
  for (let corner = 0; corner < 4; corner++) {
    const u = corner === 1 || corner === 2 ? b.width : -b.width;
    const v = corner < 2 ? -b.height : b.height;
    ring.push(x + u * cos - v * sin, y + u * sin + v * cos);
  }
  for (let side = 0; side < 4; side++) ring = clipAndTurn(ring, (side % 2 ? a.height : a.width) / 2);
  const areaA = a.width * a.height;
  const areaB = b.width * b.height;
  return overlapRatio(metric, areaA, areaB, Math.min(signedArea(ring), areaA, areaB));
}

/** Keeps the part with x up to `limit` (Sutherland and Hodgman, 1974), and turns it a quarter for the next side. */
function clipAndTurn(ring: number[], limit: number): number[] {
  const clipped: number[] = [];
  for (let end = 0, start = ring.length - 2; end < ring.length; start = end, end += 2) {
    const isKept = ring[end] <= limit;
    if (isKept !== ring[start] <= limit) {
      const t = (limit - ring[start]) / (ring[end] - ring[start]);
      clipped.push(ring[start + 1] + t * (ring[end + 1] - ring[start + 1]), -limit);
    }
    if (isKept) clipped.push(ring[end + 1], -ring[end]);
  }
  return clipped;
}
