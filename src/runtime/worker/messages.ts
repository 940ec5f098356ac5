// What crosses between a thread and its worker. Cloning keeps data, but not an error's code or an ndarray's methods.
import ndarray, { type TypedArray } from 'ndarray';
import { OrchardError, type ErrorCode } from '../../core/errors.js';
import type { ImageInput } from '../../core/types.js';
import type { RunOptions } from '../stages.js';

/** What a worker can run: either pipeline, or your own object of this shape. */
export interface Runnable {
  run(image: ImageInput, options?: RunOptions): Promise<unknown>;
  dispose(): Promise<void>;
}

export type Reply = { value: unknown } | { error: unknown } | { code: ErrorCode; message: string };

/** The worker's side, as the caller sees it. */
export interface WorkerApi {
  load(options: unknown): Promise<Reply>;
  run(id: number, image: ImageInput, options: object): Promise<Reply>;
  abort(id: number): void;
  dispose(): Promise<Reply>;
}

/** The key of the first message, which brings the port that all others use. */
export const PORT_KEY = 'orchardVisionPort';

export async function reply(work: () => unknown): Promise<Reply> {
  try {
    return { value: await work() };
  } catch (error) {
    return error instanceof OrchardError ? { code: error.code, message: error.message } : { error };
  }
}

export function unwrap(answer: Reply): unknown {
  if ('code' in answer) throw new OrchardError(answer.code, answer.message);
  if ('error' in answer) throw answer.error;
  return revive(answer.value);
}

/** Makes ndarrays of what is left of them, in place. */
function revive(value: unknown): unknown {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  const fields = value as Record<string, unknown>;
  const { data, shape, stride, offset } = fields;
  if (ArrayBuffer.isView(data) && Array.isArray(shape) && Array.isArray(stride)) {
    return ndarray(data as TypedArray, shape, stride, offset as number);
  }
  for (const key of Object.keys(fields)) fields[key] = revive(fields[key]);
  return value;
}
