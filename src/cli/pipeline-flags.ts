// The flags that choose a pipeline's models, shared by every command that runs one.
import { Option, type Command } from 'commander';
import { OrchardError } from '../core/errors.js';
import type { DragonFruitOptions } from '../pipelines/dragon-fruit/types.js';
import { assembleDragonFruitPipeline, type DragonFruitPipeline } from '../pipelines/loading/dragon-fruit.js';
import { assembleLitchiPipeline, type LitchiPipeline } from '../pipelines/loading/litchi.js';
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
import { numberFrom } from './flag-values.js';
import { loaderFrom, runtimeFlags, type RuntimeFlags } from './runtime-flags.js';

interface SharedFlags extends RuntimeFlags, DetectorFlags, ScalingFlag, TileFlags {
  detector?: string;
  detectorCard?: string;
}

export interface DragonFruitFlags extends SharedFlags, Pick<DragonFruitOptions, 'method'> {
  segmenter?: string;
  segmenterCard?: string;
  classifier?: string;
  classifierCard?: string;
}

export interface LitchiFlags extends SharedFlags {
  model?: string;
  card?: string;
  cutScore?: number;
}

export function dragonFruitFlags(command: Command): Command {
  const help = "where a fruit's axis comes from: its appearance as well, or its ellipse alone";
  command.addOption(new Option('--method <name>', help).choices(['default', 'paper']));
  for (const stage of ['detector', 'segmenter', 'classifier']) {
    command
      .option(`--${stage} <file>`, `your own ONNX ${stage}`)
      .option(`--${stage}-card <file>`, `${CARD_HELP} ${stage}`);
  }
  return sharedFlags(command);
}

export function litchiFlags(command: Command): Command {
  command
    .option('--cut-score <fraction>', 'the least score of a cut (default: 0.2)', numberFrom(0, 1))
    .option('--model <file>', 'your own ONNX segmenter')
    .option('--card <file>', `${CARD_HELP} segmenter`)
    .option('--detector <file>', 'an ONNX fruit detector, for a segmenter that knows only branches')
    .option('--detector-card <file>', `${CARD_HELP} detector`);
  return sharedFlags(command);
}

export async function openDragonFruit(flags: DragonFruitFlags): Promise<DragonFruitPipeline> {
  return assembleDragonFruitPipeline(loaderFrom(flags), {
    method: flags.method,
    tile: tilingFrom(flags),
    detector: await detectorFrom(flags),
    segmenter: await scaledModel(flags.segmenter, flags.segmenterCard, flags),
    classifier: await scaledModel(flags.classifier, flags.classifierCard, flags),
  });
}

export async function openLitchi(flags: LitchiFlags): Promise<LitchiPipeline> {
  if (flags.detector === undefined && (flags.score ?? flags.format ?? flags.detectorCard) !== undefined) {
    throw new OrchardError(
      'INVALID_ARGUMENT',
      '--score, --format and --detector-card need --detector; the least score of a cut is --cut-score',
    );
  }
  return assembleLitchiPipeline(loaderFrom(flags), {
    minScore: flags.cutScore,
    tile: tilingFrom(flags),
    segmenter: await scaledModel(flags.model, flags.card, flags),
    detector: flags.detector === undefined ? undefined : await detectorFrom(flags),
  });
}

function sharedFlags(command: Command): Command {
  return runtimeFlags(tileFlags(scalingFlag(detectorFlags(command))));
}

async function detectorFrom({ detector, detectorCard, format, score }: SharedFlags) {
  return { model: detector, card: await cardFrom(detectorCard, { format, score }) };
}

/** `--scaling` is for the user's models alone: the starter models know theirs. */
async function scaledModel(
  model: string | undefined,
  cardFile: string | undefined,
  { scaling }: ScalingFlag,
) {
  return { model, card: await cardFrom(cardFile, model === undefined ? {} : { scaling }) };
}
