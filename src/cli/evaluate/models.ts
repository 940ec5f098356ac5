import type { Command } from 'commander';
import { OrchardError } from '../../core/errors.js';
import type { Frame } from '../../core/types.js';
import type { EvaluationTask } from '../../evaluate/types.js';
import { cutShapes, detectionShapes, dragonFruitShapes, LITCHI_CLASSES } from '../../labels/from-results.js';
import type { Shape } from '../../labels/types.js';
import { classMapShapes } from '../../labels/voc/class-map.js';
import type { Pipeline } from '../../pipelines/loading/pipeline.js';
import { tileFlags } from '../card-flags.js';
import {
  dragonFruitFlags,
  litchiFlags,
  openDragonFruit,
  openLitchi,
  type DragonFruitFlags,
  type LitchiFlags,
} from '../pipeline-flags.js';
import { modelCardFlags, openDetector, openSegmenter, type SingleModelFlags } from '../single-model.js';

export type ModelFlags = DragonFruitFlags & LitchiFlags & Partial<SingleModelFlags>;

/** What a model made of one photo. */
export interface Prediction {
  shapes: Shape[];
  /** The model's class names, where it tells them. */
  classes?: readonly string[];
  milliseconds: number;
}

export type Predictor = Pick<Pipeline<unknown>, 'dispose'> & { predict(image: Frame): Promise<Prediction> };

interface TaskModel {
  description: string;
  addFlags(command: Command): Command;
  open(flags: ModelFlags): Promise<Predictor>;
}

/** AP needs the whole curve, down to scores that no one would act on, and a box's second guess too. */
const LEAST_SCORE = 0.001;

export const MODELS: Record<EvaluationTask, TaskModel> = {
  'dragon-fruit': {
    description: 'the dragon fruit pipeline: boxes, postures, heads and roots',
    addFlags: dragonFruitFlags,
    open: async (flags) =>
      predictor(await openDragonFruit(flags), ({ fruit }) => ({ shapes: dragonFruitShapes(fruit) })),
  },
  litchi: {
    description: 'the litchi pipeline: branches and cuts',
    addFlags: litchiFlags,
    open: async (flags) =>
      predictor(await openLitchi(flags), ({ mask, cuts }) => ({
        shapes: [...classMapShapes(mask, LITCHI_CLASSES), ...cutShapes(cuts)],
      })),
  },
  detection: {
    description: "any detector's boxes or masks",
    addFlags: ownModelFlags,
    open: async (flags) =>
      predictor(
        await openDetector({ score: LEAST_SCORE, ...withModel(flags) }, { output: { multiLabel: true } }),
        ({ objects, classes }, image) => ({
          shapes: detectionShapes(objects, image, classes),
          classes,
        }),
      ),
  },
  segmentation: {
    description: "any segmenter's class maps",
    addFlags: ownModelFlags,
    open: async (flags) =>
      predictor(await openSegmenter(withModel(flags)), ({ mask, classes }) => ({
        shapes: classMapShapes(mask, classes),
        classes,
      })),
  },
};

function predictor<Result>(
  pipeline: Pipeline<Result>,
  read: (result: Result, image: Frame) => Omit<Prediction, 'milliseconds'>,
): Predictor {
  return {
    dispose: pipeline.dispose,
    async predict(image) {
      const start = performance.now();
      const result = await pipeline.run(image);
      const milliseconds = performance.now() - start;
      return { ...read(result, image), milliseconds };
    },
  };
}

function ownModelFlags(command: Command): Command {
  return tileFlags(modelCardFlags(command.option('--model <file>', 'the ONNX model')));
}

function withModel(flags: ModelFlags): SingleModelFlags {
  if (flags.model !== undefined) return { ...flags, model: flags.model };
  throw new OrchardError('INVALID_ARGUMENT', 'name a model with --model, or predictions with --predictions');
}
