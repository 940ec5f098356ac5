// The optional packages, loaded on first use.
import type Sharp from 'sharp';
import { checkChoice } from '../core/checks.js';
import { messageOf, OrchardError } from '../core/errors.js';
import type { OnnxRuntime } from '../runtime/sessions/onnx-session.js';

/** `onnxruntime-node` (native), or `onnxruntime-web` (WebAssembly). */
export type RuntimeName = 'node' | 'web';

/** @internal Left out of the declarations, which must resolve without sharp. */
export async function importSharp(): Promise<typeof Sharp> {
  return (await import('sharp').catch(missing('Reading and writing photos', 'sharp'))).default;
}

/** The named runtime, or else the first that is installed. */
export function importRuntime(name?: RuntimeName): Promise<OnnxRuntime> {
  const node = () => import('onnxruntime-node');
  const web = () => import('onnxruntime-web');
  if (name === undefined) {
    return node()
      .catch((error) => (isAbsent(error) ? web() : Promise.reject(error)))
      .catch(missing('Running a model', 'onnxruntime-node', ' (or onnxruntime-web, which is slower)'));
  }
  const load = checkChoice('runtime', name, ['node', 'web']) === 'node' ? node : web;
  return load().catch(missing(`The runtime "${name}"`, `onnxruntime-${name}`));
}

function missing(purpose: string, name: string, alternative = ''): (cause: unknown) => never {
  return (cause) => {
    const state = isAbsent(cause) ? 'is not installed' : `does not load (${messageOf(cause).split('\n')[0]})`;
    const message = `${purpose} needs ${name}, which ${state}. Run: npm install ${name}${alternative}`;
    throw new OrchardError('MISSING_PACKAGE', message, { cause });
  };
}

function isAbsent(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND';
}
