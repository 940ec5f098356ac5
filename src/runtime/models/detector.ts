import type { ImageInput, Size } from '../../core/types.js';
import { decodeYolo } from '../../postprocess/yolo/decode-yolo.js';
import type { YoloFormat } from '../../postprocess/yolo/formats.js';
import { possibleFormats } from '../../postprocess/yolo/possible-formats.js';
import type { CardOptions, ModelCard } from '../cards/card.js';
import { completeCard, statedCard } from '../cards/read-card.js';
import { describeShapes, invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import type { Detector, RunOptions } from '../stages.js';
import { modelStage, runModel, type ModelInfo } from './run-model.js';

/** A detector stage from a YOLO model. `card` overrides what the model's metadata states. */
export function createDetector(session: Session, card?: CardOptions): Detector & ModelInfo {
  const full = completeCard(session, statedCard(session, card), 'detection');
  const isShapeKnown = session.outputs.every(
    ({ dims }) => dims.length > 0 && dims.slice(1).every((n) => n > 0),
  );
  if (isShapeKnown) full.output.format = tellFormat(session, full, session.outputs, full.input);

  return modelStage(session, full, async (image: ImageInput, options: RunOptions = {}) => {
    const [objects] = await runModel(session, full, [image], options, ({ tensors, transform }) =>
      decodeYolo(tensors, {
        ...full.output,
        format: tellFormat(session, full, tensors, transform.size),
        inputSize: transform.size,
        transform,
        classCount: full.classes?.length,
      }),
    );
    return objects;
  });
}

/** The format that the card states, or else the only one that the outputs can be. */
export function tellFormat(
  session: Session,
  { output, classes }: ModelCard,
  tensors: readonly { dims: readonly number[] }[],
  inputSize: Size,
): YoloFormat {
  if (output.format) return output.format as YoloFormat;
  const shapes = tensors.map(({ dims }) => dims);
  const formats = possibleFormats(shapes, inputSize, classes?.length);
  if (formats.length === 1) return formats[0];
  throw invalidModel(
    session,
    formats.length === 0
      ? `its output ${describeShapes(tensors)} fits no YOLO format; is it a detector?`
      : `its output ${describeShapes(tensors)} could be ${formats.join(' or ')}; ` +
          'set output.format in its card (--format on the command line)',
  );
}
