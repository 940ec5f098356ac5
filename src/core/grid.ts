import ndarray, { type NdArray, type TypedArray } from 'ndarray';
import ops from 'ndarray-ops';
import { invalidArgument } from './errors.js';
import { checkLimit } from './limits.js';
import type { ArrayView, Bytes, MaskInput, Size } from './types.js';
import { checkView, isRowMajor, type CheckedView } from './view.js';

/** What hot loops work on: one value per pixel, row after row with no gaps. It may alias the caller's data. */
export interface Grid<Data = Uint8Array> extends Size {
  data: Data;
}

/** Checks a mask or a grey image, and copies it only if it is not dense already. */
export function byteGrid(name: string, input: MaskInput): Grid {
  const expected = 'a [height, width] array of bytes (Uint8Array)';
  const view = checkPlane(name, input, expected);
  if (!isBytes(view.data)) throw invalidArgument(name, expected, input);
  return { data: dense({ ...view, data: plainBytes(view.data) }, Uint8Array), ...sizeOf(view) };
}

/** Checks a `[height, width]` array of any number type, and copies it only if it is not dense float32 already. */
export function floatGrid(name: string, input: ArrayView): Grid<Float32Array> {
  const expected = 'a [height, width] array of numbers';
  const view = checkPlane(name, input, expected);
  if (typeof (view.data[0] ?? 0) !== 'number') throw invalidArgument(name, expected, input);
  return { data: dense(view, Float32Array), ...sizeOf(view) };
}

export function toNdArray<Data extends TypedArray>({ data, width, height }: Grid<Data>): NdArray<Data> {
  return ndarray(data, [height, width]);
}

/** A view's elements in row-major order, as the given kind of array. */
export function dense<Data extends TypedArray>(view: CheckedView, Kind: new (length: number) => Data): Data {
  const { data, shape, stride, offset } = view;
  const length = shape.reduce((product, side) => product * side, 1);
  if (data instanceof Kind && isRowMajor(view)) return data.subarray(offset, offset + length) as Data;
  const copy = new Kind(length);
  if (length > 0) ops.assign(ndarray(copy, shape), ndarray(data as TypedArray, shape, stride, offset));
  return copy;
}

/** Goes by tag, since arrays from another realm (an iframe, a test sandbox) fail `instanceof`. */
export function isBytes(data: unknown): data is Bytes {
  const tag = (data as Bytes | undefined)?.[Symbol.toStringTag];
  return tag === 'Uint8Array' || tag === 'Uint8ClampedArray';
}

/** The same memory as a plain `Uint8Array`, so that a hot loop never meets `Buffer` or a clamped array. */
export function plainBytes(data: Bytes): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.length);
}

function checkPlane(name: string, input: ArrayView, expected: string): CheckedView {
  const view = checkView(name, input, [2], expected);
  checkLimit(name, view.shape[0] * view.shape[1], 'pixels');
  return view;
}

function sizeOf({ shape }: CheckedView): Size {
  return { width: shape[1], height: shape[0] };
}
