import { OrchardError } from '../core/errors.js';

/** The error for a model that cannot be used, with its name in front. */
export function invalidModel(model: { name?: string }, problem: string, cause?: unknown): OrchardError {
  return new OrchardError('INVALID_MODEL', `${model.name ?? 'The model'}: ${problem}`, { cause });
}

/** Shapes as messages print them: `[?, 3, 640, 640]`. */
export function describeShapes(tensors: readonly { dims: readonly number[] }[]): string {
  return tensors
    .map(({ dims }) => `[${dims.map((side) => (side < 0 ? '?' : side)).join(', ')}]`)
    .join(' and ');
}
