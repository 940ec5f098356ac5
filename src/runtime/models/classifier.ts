import type { ImageInput, TensorData } from '../../core/types.js';
import { argmax } from '../../postprocess/activations.js';
import { floatValues } from '../../postprocess/float-values.js';
import type { CardOptions, ModelCard } from '../cards/card.js';
import { completeCard, statedCard } from '../cards/read-card.js';
import { describeShapes, invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import type { Classification, Classifier, RunOptions } from '../stages.js';
import { modelStage, runModel, slotOf, type ModelInfo } from './run-model.js';
import { backgroundScore, checkClassCount, checkLabel, probabilityOf, tellScoreFormat } from './scores.js';

/** A classifier stage that batches its crops. `card` overrides what the model's metadata states. */
export function createClassifier(session: Session, card?: CardOptions): Classifier & ModelInfo {
  const full = completeCard(session, statedCard(session, card), 'classification');
  return modelStage(session, full, (crops: readonly ImageInput[], options: RunOptions = {}) =>
    runModel(session, full, crops, options, (output) => classify(session, full, slotOf(session, output, 0))),
  );
}

function classify(session: Session, card: ModelCard, tensor: TensorData): Classification {
  if (tensor.dims.filter((side) => side !== 1).length > 1) {
    throw invalidModel(
      session,
      `expected a score for each class, got ${describeShapes([tensor])}; is it a classifier?`,
    );
  }
  const values = floatValues(tensor);
  const format = tellScoreFormat(session, card, values, values.length, tensor.type);
  if (format === 'labels') return { classId: checkLabel(session, card, values[0]), score: 1 };
  const scores = values.length === 1 ? [backgroundScore(format)(values[0]), values[0]] : values;
  checkClassCount(session, card, scores.length);
  const classId = argmax(scores);
  return { classId, score: probabilityOf(format, scores, classId) };
}
