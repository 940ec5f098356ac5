// The Open Inference Protocol's binary tensor extension: a JSON header, then each tensor's little-endian bytes.
import * as v from 'valibot';
import { checkChoice } from '../../core/checks.js';
import type { TensorData } from '../../core/types.js';
import type { Tensors } from '../sessions/session.js';

const HEADER_LENGTH = 'Inference-Header-Content-Length';

const KINDS = {
  float32: { datatype: 'FP32', Data: Float32Array },
  float16: { datatype: 'FP16', Data: Uint16Array },
  float64: { datatype: 'FP64', Data: Float64Array },
  uint8: { datatype: 'UINT8', Data: Uint8Array },
  int32: { datatype: 'INT32', Data: Int32Array },
  int64: { datatype: 'INT64', Data: BigInt64Array },
};

/** The library's name for one of the protocol's data types. */
export function typeOf(datatype: string): TensorData['type'] | undefined {
  return (Object.keys(KINDS) as TensorData['type'][]).find((type) => KINDS[type].datatype === datatype);
}

export function encodeRequest(feeds: Tensors, outputNames: string[]): RequestInit {
  const inputs = Object.entries(feeds).map(([name, { type, data, dims }]) => ({
    name,
    shape: dims,
    datatype: KINDS[checkChoice(`${name}.type`, type, Object.keys(KINDS) as (typeof type)[])].datatype,
    parameters: { binary_data_size: data.byteLength },
  }));
  const outputs = outputNames.map((name) => ({ name, parameters: { binary_data: true } }));
  const header = new TextEncoder().encode(JSON.stringify({ inputs, outputs }));
  return {
    method: 'POST',
    headers: { 'Content-Type': 'application/octet-stream', [HEADER_LENGTH]: String(header.length) },
    body: new Blob([header, ...Object.values(feeds).map(({ data }) => data as BlobPart)]),
  };
}

/** Throws a plain error for an answer that breaks the protocol. */
export function decodeResponse(body: ArrayBuffer, headers: Headers): Tensors {
  let offset = Number(headers.get(HEADER_LENGTH) ?? body.byteLength);
  const count = v.pipe(v.number(), v.integer(), v.minValue(0));
  const output = v.object({
    name: v.string(),
    datatype: v.string(),
    shape: v.array(count),
    parameters: v.nullish(v.object({ binary_data_size: v.optional(count) })),
  });
  const { outputs } = parseJson(v.object({ outputs: v.array(output) }), body.slice(0, offset));
  const tensors = outputs.map(({ name, datatype, shape, parameters }) => {
    const type = typeOf(datatype);
    if (!type) throw new Error(`${name} has the unsupported type ${datatype}`);
    if (parameters?.binary_data_size === undefined)
      throw new Error(`${name} came without the binary tensor extension`);
    const { Data } = KINDS[type];
    const bytes = body.slice(offset, (offset += parameters.binary_data_size));
    const needed = shape.reduce((product, side) => product * side, Data.BYTES_PER_ELEMENT);
    if (bytes.byteLength !== needed) throw new Error(`${name} has ${bytes.byteLength} bytes of ${needed}`);
    return [name, { type, data: new Data(bytes), dims: shape }];
  });
  return Object.fromEntries(tensors);
}

export function parseJson<Value>(schema: v.GenericSchema<unknown, Value>, bytes: ArrayBuffer): Value {
  return v.parse(schema, JSON.parse(new TextDecoder().decode(bytes)));
}
