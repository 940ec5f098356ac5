import type { NdArray } from 'ndarray';

/** A position in pixels: x points right, y down, and integers are pixel centres. */
export interface Point {
  x: number;
  y: number;
}

/** An upright box with continuous edges: the first pixel spans 0 to 1. */
export interface Box {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
}

/** A size in pixels. */
export interface Size {
  width: number;
  height: number;
}

/** An ellipse in pixels, with `semiMajor >= semiMinor`. */
export interface Ellipse {
  center: Point;
  semiMajor: number;
  semiMinor: number;
  /** Of the major axis, in radians from +x towards +y, in [0, π). */
  angle: number;
}

/** One object found in an image. */
export interface Detection {
  box: Box;
  /** From 0 to 1. */
  score: number;
  classId: number;
}

/** An answer, or the reason why the data has none. */
export type Result<Value, Reason extends string = string> =
  ({ ok: true } & Value) | { ok: false; reason: Reason };

/** An ndarray, or the plain fields that are left of one after a trip to a worker. */
export interface ArrayView<Data extends ArrayLike<number> = ArrayLike<number>> {
  data: Data;
  shape: readonly number[];
  /** @default row-major */
  stride?: readonly number[];
  /** @default 0 */
  offset?: number;
}

/** Eight-bit data, as `Buffer` and `ImageData` hold it. */
export type Bytes = Uint8Array | Uint8ClampedArray;

/** A mask as the library returns it: `[height, width]`, 0 or 1. */
export type Mask = NdArray<Uint8Array>;

/** A mask as the library takes it: any `[height, width]` view of bytes, where nonzero is foreground. */
export type MaskInput = ArrayView<Bytes>;

/** Points as objects, or as an `[n, 2]` array of x and y. */
export type PointsInput = readonly Point[] | ArrayView;

/** Interleaved eight-bit pixels, such as `ImageData` or a camera's frame. */
export interface Frame extends Size {
  data: Bytes;
  /**
   * 1 (grey), 3 (colour) or 4 (colour and alpha). Needed when `rowStride` is given.
   * @default told from the length of `data`
   */
  channels?: number;
  /** @default 'rgb' */
  order?: 'rgb' | 'bgr';
  /**
   * Bytes from one row to the next.
   * @default width × channels
   */
  rowStride?: number;
}

/** An image: a frame, or a `[height, width]` or `[height, width, channels]` view of bytes in RGB order. */
export type ImageInput = Frame | ArrayView<Bytes>;

/** A tensor as ONNX Runtime lays it out. float16 data is held as bits in a `Uint16Array`. */
export interface TensorData {
  type: 'float32' | 'float16' | 'float64' | 'uint8' | 'int32' | 'int64';
  data: Float32Array | Uint16Array | Float64Array | Uint8Array | Int32Array | BigInt64Array;
  dims: readonly number[];
}
