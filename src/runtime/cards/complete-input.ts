import { describeShapes, invalidModel } from '../errors.js';
import type { Session, TensorInfo } from '../sessions/session.js';
import type { CardOptions, InputCard, Task, TensorLayout } from './card.js';
import { SCALINGS } from './parse-card.js';

const INPUT_TYPES = ['float32', 'float16', 'uint8'];
const USUAL_SIDE = { detection: 640, segmentation: 512, classification: 224 };

/** Fills in a card's input from the model's own shape and its task's conventions. */
export function completeInput(session: Session, { input = {}, output }: CardOptions, task: Task): InputCard {
  const info = imageInput(session);
  const layout = tellLayout(session, info, input.layout);
  const [height = -1, width = -1] = layout === 'NCHW' ? info.dims.slice(2) : info.dims.slice(1);
  if (
    [
      [width, input.width],
      [height, input.height],
    ].some(([own = -1, given]) => own > 0 && given && given !== own)
  ) {
    const size = `${input.width ?? width}×${input.height ?? height}`;
    throw invalidModel(
      session,
      `its input is fixed at ${describeShapes([info])}, so its card cannot say ${size}`,
    );
  }

  const isYolox = output?.format === 'yolox';
  const usual =
    info.type === 'uint8' || isYolox ? SCALINGS.raw : task === 'detection' ? SCALINGS.unit : undefined;
  const { mean = usual?.mean, std = usual?.std } = input;
  if (!mean || !std) {
    throw invalidModel(
      session,
      'it does not state how it scales pixels. Set input.scaling in its card (--scaling on the command line) to ' +
        'unit (0 to 1), imagenet, signed (-1 to 1) or raw (0 to 255), or set input.mean and input.std',
    );
  }
  if (info.type === 'uint8' && (mean.some((value) => value !== 0) || std.some((value) => value !== 1))) {
    throw invalidModel(session, 'its input is uint8, so pixels cannot be scaled; set input.scaling to raw');
  }
  return {
    width: width > 0 ? width : (input.height ?? USUAL_SIDE[task]),
    height: height > 0 ? height : (input.width ?? USUAL_SIDE[task]),
    layout,
    order: isYolox ? 'bgr' : 'rgb',
    mean,
    std,
    fit: task !== 'detection' ? 'stretch' : isYolox ? 'top-left' : 'letterbox',
    interpolation: task === 'detection' ? 'linear' : 'area',
    ...input,
    stride: width > 0 || height > 0 ? undefined : input.stride,
  };
}

function imageInput(session: Session): TensorInfo {
  const [info] = session.inputs;
  if (session.inputs.length === 1 && [0, 4].includes(info.dims.length) && INPUT_TYPES.includes(info.type))
    return info;
  const found = session.inputs.map((input) => `${input.name} ${input.type} ${describeShapes([input])}`);
  const expected = `one input of four axes (${INPUT_TYPES.join(', ')}) for the image`;
  throw invalidModel(session, `expected ${expected}, got ${found.join(' and ') || 'none'}`);
}

function tellLayout(session: Session, info: TensorInfo, stated?: TensorLayout): TensorLayout {
  const channels = { NCHW: info.dims[1] ?? -1, NHWC: info.dims[3] ?? -1 };
  const layouts = stated ? [stated] : (['NCHW', 'NHWC'] as const);
  const certain = layouts.filter((layout) => channels[layout] === 3);
  const possible = certain.length > 0 ? certain : layouts.filter((layout) => channels[layout] < 0);
  if (certain.length === 1 || (stated && possible.length === 1)) return possible[0];
  const shape = describeShapes([info]);
  throw invalidModel(
    session,
    possible.length === 0
      ? `expected an input of three colour channels, as ${layouts.join(' or ')}, got ${shape}`
      : `its input ${shape} could be NCHW or NHWC; set input.layout in its card`,
  );
}
