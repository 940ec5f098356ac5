import { checkPoint } from './checks.js';
import { invalidArgument } from './errors.js';
import { checkLimit } from './limits.js';
import type { ArrayView, PointsInput } from './types.js';
import { checkView } from './view.js';

const EXPECTED = 'an array of { x, y }, or an [n, 2] ndarray';

/** Checks a point list and copies it to x0, y0, x1, y1, … */
export function flatPoints(name: string, points: PointsInput): Float64Array {
  if (!Array.isArray(points)) return flatView(name, points as ArrayView);
  checkLimit(name, points.length, 'points');
  const flat = new Float64Array(2 * points.length);
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    if (!Number.isFinite(point?.x) || !Number.isFinite(point.y)) checkPoint(`${name}[${i}]`, point);
    flat[2 * i] = point.x;
    flat[2 * i + 1] = point.y;
  }
  return flat;
}

function flatView(name: string, view: ArrayView): Float64Array {
  const { data, shape, stride, offset } = checkView(name, view, [2], EXPECTED);
  if (shape[1] !== 2) throw invalidArgument(name, EXPECTED, view);
  checkLimit(name, shape[0], 'points');
  const flat = new Float64Array(2 * shape[0]);
  for (let i = 0, at = offset; i < shape[0]; i++, at += stride[0]) {
    const x = data[at];
    const y = data[at + stride[1]];
    if (!Number.isFinite(x) || !Number.isFinite(y)) checkPoint(`${name}[${i}]`, { x, y });
    flat[2 * i] = x;
    flat[2 * i + 1] = y;
  }
  return flat;
}
