import { checkPoint } from './checks.js';
import { invalidArgument } from './errors.js';
import { checkLimit } from './limits.js';
import type { ArrayView, Point, PointsInput } from './types.js';
import { checkView, isRowMajor } from './view.js';

const EXPECTED = 'an array of { x, y }, or an [n, 2] ndarray';
/** The most coordinates that are lent: 256 kB. */
const LENT_LENGTH = 32_768;
let lent: ArrayBuffer | undefined;

type Allocator = (length: number) => Float64Array;

/** Checks a point list and copies it to x0, y0, x1, y1, … */
export function flatPoints(name: string, points: PointsInput): Float64Array {
  return flatten(name, points, (length) => new Float64Array(length));
}

/**
 * As {@link flatPoints}, but into memory that the next call takes back, since allocating it takes longer than most
 * measurements do. The result must not outlive the caller.
 */
export function borrowPoints(name: string, points: PointsInput): Float64Array {
  return flatten(name, points, (length) =>
    length > LENT_LENGTH
      ? new Float64Array(length)
      : new Float64Array((lent ??= new ArrayBuffer(8 * LENT_LENGTH)), 0, length),
  );
}

function flatten(name: string, points: PointsInput, allocate: Allocator): Float64Array {
  return Array.isArray(points)
    ? flatList(name, points, allocate)
    : flatView(name, points as ArrayView, allocate);
}

function flatList(name: string, points: readonly Point[], allocate: Allocator): Float64Array {
  checkLimit(name, points.length, 'points');
  const flat = allocate(2 * points.length);
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    if (!Number.isFinite(point?.x) || !Number.isFinite(point.y)) checkPoint(`${name}[${i}]`, point);
    flat[2 * i] = point.x;
    flat[2 * i + 1] = point.y;
  }
  return flat;
}

function flatView(name: string, input: ArrayView, allocate: Allocator): Float64Array {
  const view = checkView(name, input, [2], EXPECTED);
  const { data, shape, stride, offset } = view;
  if (shape[1] !== 2) throw invalidArgument(name, EXPECTED, input);
  checkLimit(name, shape[0], 'points');
  const flat = allocate(2 * shape[0]);
  // A contour's points are integers, which need no check.
  if (data instanceof Int32Array && isRowMajor(view)) {
    flat.set(data.length === flat.length ? data : data.subarray(offset, offset + flat.length));
    return flat;
  }
  for (let i = 0, at = offset; i < shape[0]; i++, at += stride[0]) {
    const x = data[at];
    const y = data[at + stride[1]];
    if (!Number.isFinite(x) || !Number.isFinite(y)) checkPoint(`${name}[${i}]`, { x, y });
    flat[2 * i] = x;
    flat[2 * i + 1] = y;
  }
  return flat;
}
