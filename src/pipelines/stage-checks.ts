import { checkList } from '../core/checks.js';
import { invalidArgument, OrchardError } from '../core/errors.js';
import { byteGrid, type Grid } from '../core/grid.js';
import type { Size } from '../core/types.js';
import type { Segmentation, StageInfo } from '../runtime/stages.js';

export function checkStage<Stage>(name: string, stage: Stage | undefined): Stage {
  if (typeof stage === 'function') return stage;
  throw invalidArgument(`stages.${name}`, 'a function', stage);
}

/** Checks that a stage gave one answer for each crop. */
export function checkAnswers<Answer>(name: string, answers: Answer[], count: number): Answer[] {
  if (checkList(`the ${name}'s result`, answers).length === count) return answers;
  throw invalidArgument(`the ${name}'s result`, `one answer for each of ${count} crops`, answers);
}

export function checkedMask(segmentation: Segmentation, { width, height }: Size): Grid {
  const mask = byteGrid("the segmenter's mask", segmentation?.mask);
  if (mask.width === width && mask.height === height) return mask;
  throw invalidArgument("the segmenter's mask", `the crop's shape [${height},${width}]`, segmentation.mask);
}

/** The id of the first class whose name matches, or -1. A stage that names no classes has it at `usualId`. */
export function classIdOf({ classes }: StageInfo, name: RegExp, usualId: number): number {
  return classes ? classes.findIndex((candidate) => name.test(candidate)) : usualId;
}

export function wrongClasses(name: string, { classes }: StageInfo, expected: string): OrchardError {
  return new OrchardError(
    'INVALID_MODEL',
    `The ${name} has the classes ${classes?.slice(0, 8).join(', ')}, but this pipeline needs ${expected}`,
  );
}
