import { invalidArgument } from '../../core/errors.js';
import type { Box, TensorData } from '../../core/types.js';
import { checkNotNaN, floatValues } from '../float-values.js';

/** One image's output, as rows of numbers. */
export interface Table {
  data: Float32Array;
  rows: number;
  columns: number;
  rowStep: number;
  columnStep: number;
}

/** The first image of the first output of this rank. In a `transposed` one, objects run along the last axis. */
export function findTable(outputs: readonly TensorData[], rank: 2 | 3, transposed = false): Table {
  const tensor = outputs.find(({ dims }) => dims.length === rank);
  if (!tensor) throw invalidArgument('outputs', `a tensor with ${rank} axes`, outputs[0]?.dims);
  const [major, minor] = tensor.dims.slice(-2);
  const data = checkNotNaN('outputs', floatValues(tensor));
  return transposed
    ? { data, rows: minor, columns: major, rowStep: 1, columnStep: minor }
    : { data, rows: major, columns: minor, rowStep: minor, columnStep: 1 };
}

/** A row's last `count` numbers. */
export function rowTail(
  { data, columns, rowStep, columnStep }: Table,
  row: number,
  count: number,
): Float32Array {
  return new Float32Array(count).map((_, i) => data[row * rowStep + (columns - count + i) * columnStep]);
}

export function centeredBox(x: number, y: number, width: number, height: number): Box {
  return { x1: x - width / 2, y1: y - height / 2, x2: x + width / 2, y2: y + height / 2 };
}

/** How many columns are left for classes, checked against what the caller expects. */
export function classColumns(columns: number, others: number, expected: number | undefined): number {
  const classes = columns - others;
  if (classes >= 1 && classes === (expected ?? classes)) return classes;
  const wanted = expected
    ? `${others + expected} numbers an object for ${expected} classes`
    : `more than ${others} numbers an object`;
  throw invalidArgument('outputs', wanted, columns);
}
