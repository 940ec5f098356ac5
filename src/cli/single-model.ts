// The flags of commands that run one model of any crop.
import type { Command } from 'commander';
import type { ImageInput } from '../core/types.js';
import { assemblePipeline, type Pipeline } from '../pipelines/loading/pipeline.js';
import type { DetectedObject } from '../postprocess/yolo/types.js';
import type { CardOptions } from '../runtime/cards/card.js';
import { mergeCards } from '../runtime/cards/read-card.js';
import { createDetector } from '../runtime/models/detector.js';
import { createSegmenter } from '../runtime/models/segmenter.js';
import type { Detector, Segmentation, Segmenter, StageInfo } from '../runtime/stages.js';
import { tileDetector, tileSegmenter } from '../runtime/tiling.js';
import {
  CARD_HELP,
  cardFrom,
  detectorFlags,
  scalingFlag,
  tileFlags,
  tilingFrom,
  type DetectorFlags,
  type ScalingFlag,
  type TileFlags,
} from './card-flags.js';
import { commaList } from './flag-values.js';
import { loaderFrom, runtimeFlags, type RuntimeFlags } from './runtime-flags.js';

export interface ModelCardFlags extends RuntimeFlags, DetectorFlags, ScalingFlag {
  card?: string;
  classes?: string[];
}

export interface SingleModelFlags extends ModelCardFlags, TileFlags {
  model: string;
}

export type Detected = Pick<StageInfo, 'classes'> & { objects: DetectedObject[] };
export type Segmented = Pick<StageInfo, 'classes'> & Segmentation;

export function modelCardFlags(command: Command): Command {
  command
    .option('--card <file>', `${CARD_HELP} model`)
    .option('--classes <names>', 'class names in the order of their ids, such as ripe,green', commaList);
  return runtimeFlags(scalingFlag(detectorFlags(command)));
}

export function singleModelFlags(command: Command): Command {
  return tileFlags(modelCardFlags(command.requiredOption('--model <file>', 'the ONNX model')));
}

export function openDetector(
  flags: SingleModelFlags,
  defaults: CardOptions = {},
): Promise<Pipeline<Detected>> {
  return assemblePipeline(loaderFrom(flags), {}, async (open) => {
    const plain = await open<Detector>(await modelFrom(flags, defaults), createDetector);
    const tiling = tilingFrom(flags);
    const detect = tiling ? tileDetector(plain, tiling) : plain;
    return async (image: ImageInput) => ({ objects: await detect(image), classes: detect.classes });
  });
}

export function openSegmenter(flags: SingleModelFlags): Promise<Pipeline<Segmented>> {
  return assemblePipeline(loaderFrom(flags), {}, async (open) => {
    const plain = await open<Segmenter>(await modelFrom(flags), createSegmenter);
    const tiling = tilingFrom(flags);
    const segment = tiling ? tileSegmenter(plain, tiling) : plain;
    return async (image: ImageInput) => ({ ...(await segment([image]))[0], classes: segment.classes });
  });
}

async function modelFrom(flags: SingleModelFlags, defaults: CardOptions = {}) {
  return { model: flags.model, card: mergeCards(defaults, await cardFrom(flags.card, flags)) };
}
