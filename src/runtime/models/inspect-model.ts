import { floatValues } from '../../postprocess/float-values.js';
import { possibleFormats } from '../../postprocess/yolo/possible-formats.js';
import type { CardOptions, ModelCard, Task } from '../cards/card.js';
import { completeCard, statedCard } from '../cards/read-card.js';
import { describeShapes, invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import { createClassifier } from './classifier.js';
import { createDetector, tellFormat } from './detector.js';
import { mapIndex } from './read-segmentation.js';
import { blankFrame, runModel, slotOf, type ModelOutput } from './run-model.js';
import { scorePlanes, tellOutputLayout } from './score-planes.js';
import { tellScoreFormat } from './scores.js';
import { createSegmenter } from './segmenter.js';

/**
 * All that is understood of a model, as a complete card. The model is run on a blank image, so this rejects
 * wherever making and calling its stage would.
 */
export async function inspectModel(session: Session, overrides?: CardOptions): Promise<ModelCard> {
  const stated = statedCard(session, overrides);
  const card = completeCard(session, stated, stated.task ?? (await tellTask(session, stated)));
  const told = {
    ...card,
    output: { ...card.output, ...tellOutput(session, card, await probe(session, card)) },
  };
  const blank = blankFrame(card.input);
  if (card.task === 'detection') await createDetector(session, told)(blank);
  else await (card.task === 'segmentation' ? createSegmenter : createClassifier)(session, told)([blank]);
  return told;
}

async function probe(session: Session, card: ModelCard): Promise<ModelOutput> {
  const [output] = await runModel(session, card, [blankFrame(card.input)], {}, (output) => output);
  return output;
}

async function tellTask(session: Session, stated: CardOptions): Promise<Task> {
  const { tensors, transform } = await probe(session, completeCard(session, stated, 'detection'));
  const [{ dims }] = tensors;
  const { width, height } = transform.size;
  // [N, 7] is a list of objects only if N is free to be other than the batch.
  if (tensors.length === 1 && dims.length === 2 && (dims[1] !== 7 || dims[0] === 1)) return 'classification';
  if (dims.length === 4 && tensors.every((tensor) => tensor.dims.length === 4)) {
    return dims[2] * dims[3] === 1 ? 'classification' : 'segmentation';
  }
  if (dims.length === 3 && dims[1] * width === dims[2] * height) return 'segmentation';
  const shapes = tensors.map((tensor) => tensor.dims);
  if (possibleFormats(shapes, transform.size).length > 0) return 'detection';
  const tasks = 'detection, segmentation or classification';
  throw invalidModel(
    session,
    `its output ${describeShapes(tensors)} does not tell its task; set task to ${tasks}`,
  );
}

function tellOutput(session: Session, card: ModelCard, output: ModelOutput): ModelCard['output'] {
  const { size } = output.transform;
  if (card.task === 'detection') return { format: tellFormat(session, card, output.tensors, size) };
  const tensor = slotOf(session, output, mapIndex(session));
  if (card.task === 'classification') {
    return { format: tellScoreFormat(session, card, floatValues(tensor), tensor.data.length, tensor.type) };
  }
  const { data, classes } = scorePlanes(session, card, tensor, size);
  const format = tellScoreFormat(session, card, data, classes, tensor.type);
  return { format, layout: tellOutputLayout(session, card, tensor.dims, size) };
}
