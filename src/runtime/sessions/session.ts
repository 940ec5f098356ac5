import type { TensorData } from '../../core/types.js';
import type { RunOptions } from '../stages.js';

/** One input or output of a model. */
export interface TensorInfo {
  name: string;
  /** As ONNX Runtime names it, such as `float32`. */
  type: string;
  /** -1 where the size is dynamic. Empty where the model does not state a shape. */
  dims: readonly number[];
}

/** Tensors by name. */
export type Tensors = Record<string, TensorData>;

/** A loaded model: all that a runtime must offer. */
export interface Session {
  /** What errors call the model, such as its file. */
  name?: string;
  inputs: readonly TensorInfo[];
  outputs: readonly TensorInfo[];
  /** The model's custom metadata, where its card is looked for. */
  metadata?: Readonly<Record<string, string>>;
  /** Runs the model once. Calls may overlap. The memory of `feeds` may be used again once it resolves. */
  run(feeds: Tensors, options?: RunOptions): Promise<Tensors>;
  /** Waits for running work, then frees the model. It may be called twice. */
  dispose(): Promise<void>;
}
