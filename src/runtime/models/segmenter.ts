import type { ImageInput } from '../../core/types.js';
import type { CardOptions } from '../cards/card.js';
import { completeCard, statedCard } from '../cards/read-card.js';
import type { Session } from '../sessions/session.js';
import type { RunOptions, Segmenter } from '../stages.js';
import { createDetector } from './detector.js';
import { instanceSegmenter } from './instance-segmenter.js';
import { readSegmentation } from './read-segmentation.js';
import { modelStage, runModel, type ModelInfo } from './run-model.js';

/**
 * A segmenter stage that batches its crops. `card` overrides what the model's metadata states.
 * A YOLO `-seg` model serves too: its instances are painted, with class ids one higher to leave 0 for background.
 */
export function createSegmenter(session: Session, card?: CardOptions): Segmenter & ModelInfo {
  const stated = statedCard(session, card);
  if (stated.output?.format?.endsWith('-seg')) return instanceSegmenter(createDetector(session, card));
  const full = completeCard(session, stated, 'segmentation');
  return modelStage(session, full, (crops: readonly ImageInput[], options: RunOptions = {}) =>
    runModel(session, full, crops, options, (output) => readSegmentation(session, full, output)),
  );
}
