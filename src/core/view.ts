import { invalidArgument } from './errors.js';
import type { ArrayView } from './types.js';

/** A view whose layout is spelled out and known to stay inside its data. */
export interface CheckedView<Data extends ArrayLike<number> = ArrayLike<number>> {
  data: Data;
  shape: number[];
  stride: number[];
  offset: number;
}

/** Checks a view of one of the given ranks. `expected` describes it for the error. */
export function checkView<Data extends ArrayLike<number>>(
  name: string,
  view: ArrayView<Data>,
  ranks: readonly number[],
  expected: string,
): CheckedView<Data> {
  const { data, shape, offset = 0 } = view ?? {};
  const hasShape = Array.isArray(shape) && ranks.includes(shape.length) && shape.every(isCount);
  if (!hasShape || !(ArrayBuffer.isView(data) || Array.isArray(data)))
    throw invalidArgument(name, expected, view);

  const stride = view.stride ?? rowMajorStride(shape);
  if (
    !Array.isArray(stride) ||
    stride.length !== shape.length ||
    !stride.every((step) => Number.isInteger(step)) ||
    !Number.isInteger(offset)
  ) {
    throw invalidArgument(`${name}.stride`, 'one integer per axis, and an integer offset', stride);
  }
  let first = offset;
  let last = offset;
  shape.forEach((length, axis) => {
    if (stride[axis] < 0) first += (length - 1) * stride[axis];
    else last += (length - 1) * stride[axis];
  });
  if (!shape.includes(0) && (first < 0 || last >= data.length)) {
    throw invalidArgument(`${name}.data`, `elements ${first} to ${last} for shape [${shape}]`, data);
  }
  return { data, shape: [...shape], stride: [...stride], offset };
}

export function isRowMajor({ shape, stride }: CheckedView): boolean {
  return rowMajorStride(shape).every((step, axis) => shape[axis] === 1 || stride[axis] === step);
}

function rowMajorStride(shape: readonly number[]): number[] {
  const stride = shape.map(() => 1);
  for (let axis = shape.length - 1; axis > 0; axis--) stride[axis - 1] = stride[axis] * shape[axis];
  return stride;
}

function isCount(value: number): boolean {
  return Number.isInteger(value) && value >= 0;
}
