import { checkOptions } from '../core/checks.js';
import {
  assembleDragonFruitPipeline,
  type DragonFruitPipeline,
  type DragonFruitPipelineOptions,
} from '../pipelines/loading/dragon-fruit.js';
import {
  assembleLitchiPipeline,
  type LitchiPipeline,
  type LitchiPipelineOptions,
} from '../pipelines/loading/litchi.js';
import type { ModelLoader } from '../pipelines/loading/pipeline.js';
import { fileLoader, type RuntimeOptions } from './load-model.js';

/** Where a pipeline's models run. */
export interface LoaderOptions extends RuntimeOptions {
  /**
   * Opens the models some other way, such as on an inference server.
   * @default from files, in `runtime`
   */
  loader?: ModelLoader;
}

/** The dragon fruit pipeline, on the starter models unless you name others. */
export function loadDragonFruitPipeline(
  options: DragonFruitPipelineOptions & LoaderOptions = {},
): Promise<DragonFruitPipeline> {
  return assembleDragonFruitPipeline(loaderOf(options), options);
}

/** The litchi pipeline, on the starter model unless you name another. */
export function loadLitchiPipeline(
  options: LitchiPipelineOptions & LoaderOptions = {},
): Promise<LitchiPipeline> {
  return assembleLitchiPipeline(loaderOf(options), options);
}

function loaderOf(options: LoaderOptions): ModelLoader {
  return checkOptions(options).loader ?? fileLoader(options);
}
