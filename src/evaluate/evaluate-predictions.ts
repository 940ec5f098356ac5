import { checkList } from '../core/checks.js';
import { OrchardError } from '../core/errors.js';
import { createFinder } from '../labels/folder/inventory.js';
import { listNote } from '../labels/folder/notes.js';
import { groupBy } from '../labels/lists.js';
import { labelError } from '../labels/text.js';
import type { Annotation, AnnotationSet } from '../labels/types.js';
import { createEvaluator } from './evaluator.js';
import type { Evaluation, EvaluationTask, EvaluatorOptions } from './types.js';

/**
 * Scores predictions that were made elsewhere. They are paired with the labels by their photos' names, and
 * several for one photo are joined. A photo that has none counts as one in which nothing was found.
 */
export function evaluatePredictions(
  task: EvaluationTask,
  labels: AnnotationSet,
  predictions: readonly Annotation[],
  options?: EvaluatorOptions,
): Evaluation {
  const evaluator = createEvaluator(task, labels, options);
  const findTruth = createFinder(labels.photos, ({ image }) => image);
  const byPhoto = groupBy(checkList('predictions', predictions), ({ image }) => findTruth(image));
  const strays = (byPhoto.get(undefined) ?? []).map(({ image }) => image);
  if (strays.length > 0 && byPhoto.size === 1) {
    throw new OrchardError(
      'INVALID_LABELS',
      `no prediction is for a labelled photo: they have names such as ${strays[0]}, and the labels ${labels.photos[0]?.image}`,
    );
  }
  for (const truth of labels.photos) {
    const own = byPhoto.get(truth) ?? [];
    const other = own.find(({ width, height }) => width !== truth.width || height !== truth.height);
    if (other) {
      throw labelError(
        other.image,
        `the predictions are for ${other.width}×${other.height} pixels, and the labels for ${truth.width}×${truth.height}`,
      );
    }
    evaluator.add(
      truth,
      own.flatMap(({ shapes }) => shapes),
    );
  }
  const evaluation = evaluator.compute();
  const unanswered = labels.photos.filter((truth) => !byPhoto.has(truth)).map(({ image }) => image);
  evaluation.notes.push(
    ...listNote('Photos without predictions, scored as nothing found', unanswered),
    ...listNote('Predictions for photos that are not scored', strays),
  );
  return evaluation;
}
