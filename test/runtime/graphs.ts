// Small ONNX files, written field by field after onnx.proto.
import { PbfWriter } from 'pbf';

const TYPES = { float32: 1, uint8: 2, int32: 6, int64: 7, float16: 10 };

/** A message from `[field, value]` pairs. Numbers are varints; strings and bytes are length-delimited. */
function message(...fields) {
  const writer = new PbfWriter();
  for (const [field, value] of fields) {
    if (typeof value === 'number') writer.writeVarintField(field, value);
    else if (typeof value === 'string') writer.writeStringField(field, value);
    else writer.writeBytesField(field, value);
  }
  return writer.finish();
}

const each = (field, values) => values.map((value) => [field, value]);

function valueInfo({ name, type = 'float32', dims }) {
  const sides = dims?.map((side) =>
    side === -1 ? message() : message([typeof side === 'string' ? 2 : 1, side]),
  );
  const shape = sides ? [[2, message(...each(1, sides))]] : [];
  return message([1, name], [2, message([1, message([1, TYPES[type]], ...shape)])]);
}

function initializer([name, { type, data, dims }]) {
  return message(...each(1, dims), [2, TYPES[type]], [8, name], [9, new Uint8Array(data.buffer)]);
}

function attribute([name, value]) {
  return Array.isArray(value)
    ? message([1, name], ...each(8, value), [20, 7])
    : message([1, name], [3, value], [20, 2]);
}

function node([op, inputs, output, attributes = {}]) {
  return message(
    ...each(1, inputs),
    [2, output],
    [4, op],
    ...each(5, Object.entries(attributes).map(attribute)),
  );
}

/** `nodes` are `[op, inputs, output, attributes]`. */
export function onnxModel({ input, outputs, nodes, constants = {}, metadata = {} }) {
  const graph = message(
    ...each(1, nodes.map(node)),
    [2, 'test'],
    ...each(5, Object.entries(constants).map(initializer)),
    [11, valueInfo({ name: 'images', ...input })],
    ...each(12, outputs.map(valueInfo)),
  );
  const entries = Object.entries(metadata).map(([key, value]) => message([1, key], [2, value]));
  return message([1, 8], [7, graph], [8, message([2, 17])], ...each(14, entries));
}

export function floats(values, dims = [values.length]) {
  return { type: 'float32', data: Float32Array.from(values), dims };
}

/** A model that gives these tensors whatever it sees. */
export function constantModel(tensors, { dims = [1, 3, 64, 64], metadata = {} } = {}) {
  return onnxModel({
    input: { dims },
    outputs: tensors.map((tensor, i) => ({ ...tensor, name: `output${i}` })),
    nodes: tensors.map((_, i) => ['Identity', [`constant${i}`], `output${i}`]),
    constants: Object.fromEntries(tensors.map((tensor, i) => [`constant${i}`, tensor])),
    metadata,
  });
}

/** A model that runs `steps`, each `[op, attributes, ...constants]`, one after another. */
export function chainModel(input, steps, outputType = 'float32', card = undefined) {
  const names = ['images', ...steps.map((_, i) => `step${i}`)];
  return onnxModel({
    input,
    outputs: [{ name: names.at(-1), type: outputType }],
    nodes: steps.map(([op, attributes, constant], i) => {
      return [op, constant ? [names[i], `constant${i}`] : [names[i]], names[i + 1], attributes];
    }),
    constants: Object.fromEntries(
      steps.flatMap(([, , constant], i) => (constant ? [[`constant${i}`, constant]] : [])),
    ),
    metadata: card ? { orchard_vision: JSON.stringify(card) } : {},
  });
}

export const castTo = (type) => ['Cast', { to: TYPES[type] }];

/** An RGB frame from a function of the position. */
export function frameOf(width, height, colorAt) {
  const data = new Uint8Array(3 * width * height);
  for (let i = 0; i < width * height; i++) data.set(colorAt(i % width, Math.floor(i / width)), 3 * i);
  return { data, width, height };
}
