import { createDetector } from '../../runtime/models/detector.js';
import { createSegmenter } from '../../runtime/models/segmenter.js';
import type { Detector, Segmenter } from '../../runtime/stages.js';
import { tileDetector, tileSegmenter, type TileOptions } from '../../runtime/tiling.js';
import { segmentLitchiBranches } from '../litchi/segment-litchi-branches.js';
import type { LitchiOptions, LitchiResult } from '../litchi/types.js';
import {
  assemblePipeline,
  type ModelLoader,
  type Pipeline,
  type StageSource,
  type WarmUpOptions,
} from './pipeline.js';

/** The litchi pipeline, with its models loaded. */
export type LitchiPipeline = Pipeline<LitchiResult, LitchiOptions>;

/** The models of the litchi pipeline, and the defaults of its runs. */
export interface LitchiPipelineOptions extends Omit<LitchiOptions, 'signal' | 'fruitBoxes'>, WarmUpOptions {
  /** @default the starter model */
  segmenter?: StageSource<Segmenter>;
  /**
   * Finds fruit, for a segmenter that knows only branches.
   * @default none
   */
  detector?: StageSource<Detector>;
  /**
   * Run the models on tiles of the photo as well.
   * @default no tiles
   */
  tile?: TileOptions;
}

/** The litchi pipeline on any platform, given a way to open models there. */
export function assembleLitchiPipeline(
  loader: ModelLoader,
  options: LitchiPipelineOptions = {},
): Promise<LitchiPipeline> {
  return assemblePipeline(loader, options, async (open) => {
    const { tile } = options;
    const segmenter = await open<Segmenter>(options.segmenter, createSegmenter, 'litchi-segmenter');
    const detector =
      options.detector === undefined ? undefined : await open<Detector>(options.detector, createDetector);
    const stages = tile
      ? { segmenter: tileSegmenter(segmenter, tile), detector: detector && tileDetector(detector, tile) }
      : { segmenter, detector };
    return (image, { minScore = options.minScore, ...rest }) =>
      segmentLitchiBranches(image, stages, { minScore, ...rest });
  });
}
