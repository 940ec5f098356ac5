import { createRequire } from 'node:module';
import { checkOptions } from '../core/checks.js';
import type { ModelLoader, StarterModel } from '../pipelines/loading/pipeline.js';
import type { ModelSource } from '../runtime/sessions/model-file.js';
import {
  createOnnxSession,
  type OnnxRuntime,
  type OnnxSessionOptions,
} from '../runtime/sessions/onnx-session.js';
import type { Session } from '../runtime/sessions/session.js';
import { importRuntime, type RuntimeName } from './peers.js';

/** How models are run in Node. */
export interface RuntimeOptions {
  /**
   * An ONNX Runtime package by its short name, or the module itself.
   * @default onnxruntime-node if it is installed, or else onnxruntime-web
   */
  runtime?: RuntimeName | OnnxRuntime;
  /**
   * Passed to ONNX Runtime, such as `{ executionProviders: ['cuda'] }`.
   * @default the CPU
   */
  sessionOptions?: OnnxSessionOptions;
}

/** Loads an ONNX model in an installed runtime. */
export async function loadModel(model: ModelSource, options: RuntimeOptions = {}): Promise<Session> {
  const { runtime, sessionOptions } = checkOptions(options);
  const ort = typeof runtime === 'object' ? runtime : await importRuntime(runtime);
  return createOnnxSession(ort, model, sessionOptions);
}

/** The file of a model that comes with the package. */
export function starterModelPath(name: StarterModel): string {
  return createRequire(import.meta.url).resolve(`orchard-vision/models/${name}.onnx`);
}

export function fileLoader(options: RuntimeOptions): ModelLoader {
  return {
    open: (source) => loadModel(source, options),
    openStarter: (name) => loadModel(starterModelPath(name), options),
  };
}
