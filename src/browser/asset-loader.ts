import type { ModelLoader, StarterModel } from '../pipelines/loading/pipeline.js';
import {
  createOnnxSession,
  type OnnxRuntime,
  type OnnxSessionOptions,
} from '../runtime/sessions/onnx-session.js';

/** How models are run in a browser. */
export interface BrowserRuntimeOptions {
  /** The module `onnxruntime-web`, or one of its builds such as `onnxruntime-web/wasm`. */
  runtime: OnnxRuntime;
  /**
   * Passed to ONNX Runtime, such as `{ executionProviders: ['webgpu'] }`.
   * @default WebAssembly
   */
  sessionOptions?: OnnxSessionOptions;
}

/**
 * Bundlers copy the file of each `new URL('literal', import.meta.url)`. So each pipeline spells out its own starter
 * models, in a module that is dropped if unused, by their paths from dist/esm/browser.
 */
export function assetLoader(
  options: BrowserRuntimeOptions,
  starters: Partial<Record<StarterModel, () => URL>>,
): ModelLoader {
  const open: ModelLoader['open'] = (source) =>
    createOnnxSession(options?.runtime, source, options?.sessionOptions);
  return { open, openStarter: (name) => open(starters[name]?.() as URL) };
}
