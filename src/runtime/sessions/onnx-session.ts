import type { InferenceSession, Tensor } from 'onnxruntime-common';
import pLimit, { type LimitFunction } from 'p-limit';
import { checkOptions } from '../../core/checks.js';
import { invalidArgument, messageOf, OrchardError } from '../../core/errors.js';
import type { TensorData } from '../../core/types.js';
import { invalidModel } from '../errors.js';
import { createLifetime } from '../lifetime.js';
import { readModelFile, type ModelSource } from './model-file.js';
import { readOnnxMetadata } from './onnx-metadata.js';
import type { Session, TensorInfo, Tensors } from './session.js';

/** `onnxruntime-node`, `onnxruntime-web`, or any module of that shape. */
export interface OnnxRuntime {
  InferenceSession: Pick<typeof InferenceSession, 'create'>;
  Tensor: typeof Tensor;
}

/** ONNX Runtime's own session options, such as `executionProviders`, which are passed through. */
export interface OnnxSessionOptions extends InferenceSession.SessionOptions {
  /**
   * What errors call the model.
   * @default its path or URL
   */
  name?: string;
}

/** How onnxruntime-web reports a dynamic dimension that has no name. */
const UNNAMED_DIMENSION = 2 ** 32 - 1;

/** In a browser, overlapping calls into one runtime fail, even on different sessions. */
const queues = new WeakMap<object, LimitFunction>();

/** Loads an ONNX model in the runtime that you hand in. */
export async function createOnnxSession(
  ort: OnnxRuntime,
  model: ModelSource,
  options: OnnxSessionOptions = {},
): Promise<Session> {
  if (typeof ort?.InferenceSession?.create !== 'function') {
    throw invalidArgument('ort', 'the module onnxruntime-node or onnxruntime-web', ort);
  }
  const enqueue = queues.get(ort.InferenceSession) ?? pLimit(1);
  queues.set(ort.InferenceSession, enqueue);

  const { name: fileName, bytes, path } = await readModelFile(model);
  const { name = fileName, ...ortOptions } = checkOptions(options);
  const metadata = readOnnxMetadata(bytes, name);
  // Idle threads spin by default, taking the cores from the next model and from the work between models.
  const extra = { ...ortOptions.extra };
  extra.session = { force_spinning_stop: '1', ...(extra.session as object) };
  const inner = await enqueue(() =>
    ort.InferenceSession.create((path ?? bytes) as Uint8Array, { ...ortOptions, extra }),
  ).catch((cause) => {
    throw invalidModel({ name }, describeLoadFailure(messageOf(cause)), cause);
  });
  return wrap(ort, inner, enqueue, { name, metadata });
}

/** Apart from its caller, so that the session's closures do not keep the file's bytes alive. */
function wrap(
  ort: OnnxRuntime,
  inner: InferenceSession,
  enqueue: LimitFunction,
  { name, metadata }: Required<Pick<Session, 'name' | 'metadata'>>,
): Session {
  const lifetime = createLifetime(name, () => enqueue(() => inner.release()));

  async function infer(feeds: Tensors, signal?: AbortSignal): Promise<Tensors> {
    signal?.throwIfAborted();
    try {
      const inputs = Object.entries(feeds).map(([key, feed]) => [key, runtimeTensor(ort, feed)] as const);
      const outputs = Object.entries(await inner.run(Object.fromEntries(inputs)));
      return Object.fromEntries(outputs.map(([key, tensor]) => [key, plainTensor(tensor)]));
    } catch (cause) {
      throw new OrchardError('INFERENCE_FAILED', `${name}: ${messageOf(cause)}`, { cause });
    }
  }

  return {
    name,
    metadata,
    inputs: inner.inputMetadata.map(tensorInfo),
    outputs: inner.outputMetadata.map(tensorInfo),
    run: (feeds, { signal } = {}) => lifetime.run(() => enqueue(infer, feeds, signal), signal),
    dispose: lifetime.dispose,
  };
}

function tensorInfo(value: InferenceSession.ValueMetadata): TensorInfo {
  if (!value.isTensor) return { name: value.name, type: 'other', dims: [] };
  const dims = value.shape.map((side) =>
    typeof side === 'string' || side === UNNAMED_DIMENSION ? -1 : side,
  );
  return { name: value.name, type: value.type, dims };
}

function runtimeTensor(ort: OnnxRuntime, { type, data, dims }: TensorData): Tensor {
  const tensor = new ort.Tensor(type, data, dims);
  // The constructor swaps the bits for a Float16Array, which Node 24.0 cannot hand to native code.
  return type === 'float16' ? Object.defineProperty(tensor, 'data', { value: data }) : tensor;
}

function plainTensor({ type, data, dims }: Tensor): TensorData {
  if (type !== 'float16') return { type, data, dims } as TensorData;
  // Engines that have Float16Array return one.
  const { buffer, byteOffset, length } = data as Uint16Array;
  return { type, data: new Uint16Array(buffer, byteOffset, length), dims };
}

function describeLoadFailure(message: string): string {
  if (message.includes('EfficientNMS_TRT')) {
    return 'it holds a TensorRT plugin that ONNX Runtime cannot load; export it with --grid --end2end --max-wh 640, or with --grid alone';
  }
  if (message.includes('3c 21')) {
    return `a web page was served in place of ONNX Runtime's .wasm file; set ort.env.wasm.wasmPaths (${message})`;
  }
  return `ONNX Runtime cannot load it: ${message}`;
}
