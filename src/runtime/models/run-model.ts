import { checkList, checkOptions, checkSize } from '../../core/checks.js';
import { OrchardError } from '../../core/errors.js';
import { imagePixels } from '../../core/pixels.js';
import type { Frame, ImageInput, Size, TensorData } from '../../core/types.js';
import type { LetterboxTransform } from '../../image/letterbox-transform.js';
import { checkTensor } from '../../postprocess/float-values.js';
import type { ModelCard } from '../cards/card.js';
import { describeShapes, invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import type { RunOptions } from '../stages.js';
import { inputTensor, placeImage, type Placed } from './input-tensor.js';

/** What a stage made from a model has, beside being a function. */
export interface ModelInfo {
  /** The card in use: what the model states, your overrides, and defaults. */
  card: ModelCard;
  /** Runs the model on a blank image, so that the first photo is as quick as the rest. */
  warmUp(): Promise<void>;
}

/** One image's share of a run. */
export interface ModelOutput {
  /** For the whole batch, in the model's order. */
  tensors: TensorData[];
  batch: number;
  slot: number;
  transform: LetterboxTransform;
}

const BATCH_PIXELS = 1e6;
const MAX_BATCH = 32;

/** Each session's last input, while no run is using it. */
const spares = new WeakMap<Session, TensorData['data']>();

/** Prepares images as the card says, runs them in batches, and gives each one's output to `decode`. */
export async function runModel<Value>(
  session: Session,
  { input }: ModelCard,
  images: readonly ImageInput[],
  options: RunOptions,
  decode: (output: ModelOutput) => Value,
): Promise<Value[]> {
  const { signal } = checkOptions(options);
  const placed = checkList('images', images).map((image) => {
    const pixels = imagePixels('image', image);
    checkSize('image', pixels, 1);
    return placeImage(pixels, input);
  });
  const [{ name, type, dims }] = session.inputs;
  const usual = Math.min(Math.max(Math.floor(BATCH_PIXELS / (input.width * input.height)), 1), MAX_BATCH);
  const values: Value[] = [];
  for (const group of batches(placed, dims[0] > 0 ? dims[0] : (input.maxBatch ?? usual))) {
    signal?.throwIfAborted();
    const batch = dims[0] > 0 ? dims[0] : group.length;
    const feed = inputTensor(group, batch, input, type, spares.get(session));
    spares.delete(session);
    const results = await session.run({ [name]: feed }, { signal });
    signal?.throwIfAborted();
    try {
      const tensors = session.outputs.map((output) => checkTensor(output.name, results?.[output.name]));
      if (tensors.every(({ data }) => data.buffer !== feed.data.buffer)) spares.set(session, feed.data);
      group.forEach(({ transform }, slot) => values.push(decode({ tensors, batch, slot, transform })));
    } catch (error) {
      // The arguments that a decoder refuses came from the model and its card.
      const isMisfit = error instanceof OrchardError && error.code === 'INVALID_ARGUMENT';
      throw isMisfit ? invalidModel(session, error.message, error) : error;
    }
  }
  return values;
}

/** One image's part of an output, without the batch axis. */
export function slotOf(session: Session, { tensors, batch, slot }: ModelOutput, index: number): TensorData {
  const { type, data, dims } = tensors[index];
  if (dims[0] !== batch) {
    throw invalidModel(session, `expected an output for ${batch} images, got ${describeShapes([{ dims }])}`);
  }
  const length = data.length / batch;
  return { type, data: data.subarray(slot * length, (slot + 1) * length), dims: dims.slice(1) };
}

/** Gives a stage its card, and a way to warm it up. */
export function modelStage<Stage extends object>(
  session: Session,
  card: ModelCard,
  stage: Stage,
): Stage & ModelInfo & { classes?: readonly string[]; cropScale?: number } {
  const warmUp = async () => void (await runModel(session, card, [blankFrame(card.input)], {}, () => {}));
  return Object.assign(stage, { card, warmUp, classes: card.classes, cropScale: card.input.cropScale });
}

export function blankFrame({ width, height }: Size): Frame {
  return { data: new Uint8Array(width * height), width, height };
}

/** Runs of images with one frame size, so that no image's result depends on the others. */
function* batches(images: Placed[], limit: number): Generator<Placed[]> {
  for (let start = 0, end = 1; start < images.length; end++) {
    const { width, height } = images[start].transform.size;
    const next = images[end]?.transform.size;
    if (end - start < limit && next?.width === width && next.height === height) continue;
    yield images.slice(start, end);
    start = end;
  }
}
