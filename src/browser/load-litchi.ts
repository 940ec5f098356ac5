import {
  assembleLitchiPipeline,
  type LitchiPipeline,
  type LitchiPipelineOptions,
} from '../pipelines/loading/litchi.js';
import { assetLoader, type BrowserRuntimeOptions } from './asset-loader.js';

/** The litchi pipeline, on the starter model that your bundler copies unless you name another. */
export function loadLitchiPipeline(
  options: LitchiPipelineOptions & BrowserRuntimeOptions,
): Promise<LitchiPipeline> {
  const loader = assetLoader(options, {
    'litchi-segmenter': () => new URL('../../../models/litchi-segmenter.onnx', import.meta.url),
  });
  return assembleLitchiPipeline(loader, options);
}
