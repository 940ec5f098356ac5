import { getFloat16 } from '@petamoriken/float16';
import { invalidArgument } from '../core/errors.js';
import type { TensorData } from '../core/types.js';

let halfToFloat: Float32Array | undefined;

/** Checks that a tensor holds as many values as its shape says. */
export function checkTensor(name: string, tensor: TensorData): TensorData {
  const { data, dims } = tensor ?? {};
  const count = Array.isArray(dims) ? dims.reduce((product, side) => product * side, 1) : NaN;
  if (ArrayBuffer.isView(data) && data.length === count) return tensor;
  throw invalidArgument(name, 'a tensor { type, data, dims } with a value for each element', tensor);
}

/** A tensor's values as float32, so that hot loops meet one kind of array. Copies only if it must. */
export function floatValues({ type, data }: TensorData): Float32Array {
  if (type === 'float32') return data as Float32Array;
  const values = new Float32Array(data.length);
  // Where the engine has Float16Array, ONNX Runtime's own tensors hold values and not bits.
  if (type === 'float16' && data[Symbol.toStringTag] === 'Uint16Array') {
    const table = (halfToFloat ??= everyHalf());
    for (let i = 0; i < values.length; i++) values[i] = table[data[i] as number];
  } else if (type === 'int64') {
    for (let i = 0; i < values.length; i++) values[i] = Number(data[i]);
  } else {
    values.set(data as ArrayLike<number>);
  }
  return values;
}

/**
 * NaN passes no threshold, so a broken model would seem to find nothing. It spreads through all of a network's output,
 * so the first value tells.
 */
export function checkNotNaN(name: string, values: Float32Array): Float32Array {
  if (Number.isNaN(values[0])) throw invalidArgument(name, 'numbers', NaN);
  return values;
}

function everyHalf(): Float32Array {
  const view = new DataView(new ArrayBuffer(2));
  return Float32Array.from({ length: 2 ** 16 }, (_, bits) => {
    view.setUint16(0, bits);
    return getFloat16(view, 0);
  });
}
