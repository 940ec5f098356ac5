import {
  assembleDragonFruitPipeline,
  type DragonFruitPipeline,
  type DragonFruitPipelineOptions,
} from '../pipelines/loading/dragon-fruit.js';
import { assetLoader, type BrowserRuntimeOptions } from './asset-loader.js';

/** The dragon fruit pipeline, on the starter models that your bundler copies unless you name others. */
export function loadDragonFruitPipeline(
  options: DragonFruitPipelineOptions & BrowserRuntimeOptions,
): Promise<DragonFruitPipeline> {
  const loader = assetLoader(options, {
    'dragon-fruit-detector': () => new URL('../../../models/dragon-fruit-detector.onnx', import.meta.url),
    'dragon-fruit-segmenter': () => new URL('../../../models/dragon-fruit-segmenter.onnx', import.meta.url),
    'dragon-fruit-classifier': () => new URL('../../../models/dragon-fruit-classifier.onnx', import.meta.url),
  });
  return assembleDragonFruitPipeline(loader, options);
}
