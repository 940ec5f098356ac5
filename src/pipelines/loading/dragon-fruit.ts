import { createClassifier } from '../../runtime/models/classifier.js';
import { createDetector } from '../../runtime/models/detector.js';
import { createSegmenter } from '../../runtime/models/segmenter.js';
import type { Classifier, Detector, Segmenter } from '../../runtime/stages.js';
import { tileDetector, type TileOptions } from '../../runtime/tiling.js';
import { detectDragonFruit } from '../dragon-fruit/detect-dragon-fruit.js';
import type { DragonFruitOptions, DragonFruitResult } from '../dragon-fruit/types.js';
import {
  assemblePipeline,
  isStarter,
  type ModelLoader,
  type Pipeline,
  type StageSource,
  type WarmUpOptions,
} from './pipeline.js';

/** The dragon fruit pipeline, with its models loaded. */
export type DragonFruitPipeline = Pipeline<DragonFruitResult, DragonFruitOptions>;

/** The models of the dragon fruit pipeline, and the defaults of its runs. */
export interface DragonFruitPipelineOptions extends Omit<DragonFruitOptions, 'signal'>, WarmUpOptions {
  /** @default the starter model */
  detector?: StageSource<Detector>;
  /** @default the starter model */
  segmenter?: StageSource<Segmenter>;
  /** @default the starter model */
  classifier?: StageSource<Classifier>;
  /**
   * Run the detector on tiles of the photo as well.
   * @default no tiles
   */
  tile?: TileOptions;
}

/** The dragon fruit pipeline on any platform, given a way to open models there. */
export function assembleDragonFruitPipeline(
  loader: ModelLoader,
  options: DragonFruitPipelineOptions = {},
): Promise<DragonFruitPipeline> {
  return assemblePipeline(loader, options, async (open) => {
    const detector = await open<Detector>(options.detector, createDetector, 'dragon-fruit-detector');
    const stages = {
      detector: options.tile ? tileDetector(detector, options.tile) : detector,
      segmenter: await open<Segmenter>(options.segmenter, createSegmenter, 'dragon-fruit-segmenter'),
      classifier: await open<Classifier>(options.classifier, createClassifier, 'dragon-fruit-classifier'),
    };
    // The starter segmenter would take a variety that only the user's detector knows for decoys.
    const knowsTheFruit = isStarter(options.detector) || !isStarter(options.segmenter);
    return (image, { method = options.method, dropDecoys = options.dropDecoys ?? knowsTheFruit, signal }) =>
      detectDragonFruit(image, stages, { method, dropDecoys, signal });
  });
}
