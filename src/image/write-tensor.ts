import { checkChoice, checkInteger } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { imagePixels, type Pixels } from '../core/pixels.js';
import type { ImageInput, Size, TensorData } from '../core/types.js';
import { boxSize } from '../geometry/box.js';
import { fillLevels, isBgr, type Fill } from './bitmap.js';
import { checkTransform, stretchTransform, type LetterboxTransform } from './letterbox-transform.js';
import { LETTERBOX_FILL } from './letterbox.js';
import { luma } from './luma.js';
import { resizedRows, type ResizeOptions } from './resize.js';
import type { RowSource } from './rows.js';
import { isChannelsLast, levelTable, type TensorFormat } from './tensor-format.js';

/** Options of `writeTensor`. */
export interface WriteTensorOptions extends TensorFormat, ResizeOptions {
  /**
   * Which image of the batch to write.
   * @default 0
   */
  slot?: number;
  /**
   * Where the image goes, from `letterboxTransform`.
   * @default it is stretched over the whole slot
   */
  transform?: LetterboxTransform;
  /**
   * The colour of the padding.
   * @default 114
   */
  fill?: Fill;
}

/** Where a row's values go: the distance between pixels, and between a pixel's channels. */
interface Steps {
  pixel: number;
  channel: number;
}

/**
 * Resizes, pads and normalises an image into one slot of a float32 or uint8 tensor with 1 or 3 channels, in a single
 * pass. It overwrites the whole slot, so one tensor can serve frame after frame. Alpha is dropped.
 *
 * @returns The transform that was applied.
 */
export function writeTensor(
  image: ImageInput,
  tensor: TensorData,
  options: WriteTensorOptions = {},
): LetterboxTransform {
  const pixels = imagePixels('image', image);
  const channelsLast = isChannelsLast(options);
  const { batch, channels, width, height } = tensorShape(tensor, channelsLast);
  const {
    transform = stretchTransform(pixels, { width, height }),
    fill = LETTERBOX_FILL,
    order = 'rgb',
  } = options;
  checkTransform(transform);
  checkSameSize('transform.source', transform.source, pixels);
  checkSameSize('transform.size', transform.size, { width, height });
  const slot = checkInteger('slot', options.slot ?? 0, 0, batch - 1);
  const isReversed = checkChoice('order', order, ['rgb', 'bgr']) === 'bgr';

  const table = levelTable(tensor.type === 'uint8' ? { scale: 1 } : options, channels);
  const steps = channelsLast ? { pixel: channels, channel: 1 } : { pixel: 1, channel: width * height };
  // A uint8 tensor goes through a float32 copy, so that the loops below see one kind of array.
  const length = channels * width * height;
  const target = (tensor.data as Float32Array | Uint8Array).subarray(slot * length, (slot + 1) * length);
  const values = tensor.type === 'uint8' ? new Float32Array(length) : (target as Float32Array);

  const { content } = transform;
  const rows = resizedRows(pixels, boxSize(content), options.interpolation);
  const source = channels === 1 ? grayRows(rows, pixels) : rows;
  const shifts = pixels.channels === 1 ? [0, 0, 0] : isBgr(pixels) === isReversed ? [0, 8, 16] : [16, 8, 0];
  const row = new Int32Array(content.x2 - content.x1);
  for (let y = content.y1; y < content.y2; y++) {
    source(y - content.y1, row);
    const start = (y * width + content.x1) * steps.pixel;
    if (channels === 1) writeGrayRow(row, table, values, start);
    else writeColorRow(row, shifts, table, values, start, steps);
  }

  const levels = fillLevels(fill, channels);
  if (isReversed) levels.reverse();
  levels.forEach((level, channel) => {
    fillPadding(
      values.subarray(channel * steps.channel),
      steps.pixel,
      table[256 * channel + level],
      transform,
    );
  });
  if (values !== target) target.set(values);
  return transform;
}

function tensorShape(tensor: TensorData, channelsLast: boolean) {
  const type = checkChoice('tensor.type', tensor?.type, ['float32', 'uint8']);
  const { dims, data } = tensor;
  if (dims?.length !== 4 || !dims.every(Number.isInteger) || ![1, 3].includes(dims[channelsLast ? 3 : 1])) {
    const expected = channelsLast ? '[batch, height, width, 1 or 3]' : '[batch, 1 or 3, height, width]';
    throw invalidArgument('tensor.dims', expected, dims);
  }
  const [batch, channels, height, width] = channelsLast ? [dims[0], dims[3], dims[1], dims[2]] : dims;
  const kind = type === 'uint8' ? 'Uint8Array' : 'Float32Array';
  const length = batch * channels * height * width;
  if (data?.[Symbol.toStringTag] !== kind || data.length !== length) {
    throw invalidArgument('tensor.data', `a ${kind} of length ${length}`, data);
  }
  return { batch, channels, width, height };
}

function checkSameSize(name: string, actual: Size, { width, height }: Size): void {
  if (actual.width !== width || actual.height !== height)
    throw invalidArgument(name, `${width}×${height}`, actual);
}

function grayRows(source: RowSource, pixels: Pixels): RowSource {
  if (pixels.channels === 1) return source;
  const red = isBgr(pixels) ? 16 : 0;
  return (y, row) => {
    source(y, row);
    for (let x = 0; x < row.length; x++) {
      row[x] = luma((row[x] >> red) & 255, (row[x] >> 8) & 255, (row[x] >> (16 - red)) & 255);
    }
  };
}

function writeGrayRow(row: Int32Array, table: Float32Array, values: Float32Array, start: number): void {
  for (let x = 0; x < row.length; x++) values[start + x] = table[row[x] & 255];
}

/** `shifts` are where in a packed pixel each of the tensor's channels lies. */
function writeColorRow(
  row: Int32Array,
  [first, second, third]: number[],
  table: Float32Array,
  values: Float32Array,
  start: number,
  { pixel, channel }: Steps,
): void {
  for (let x = 0, at = start; x < row.length; x++, at = (at + pixel) | 0) {
    const packed = row[x];
    values[at] = table[(packed >> first) & 255];
    values[(at + channel) | 0] = table[256 | ((packed >> second) & 255)];
    values[(at + channel + channel) | 0] = table[512 | ((packed >> third) & 255)];
  }
}

/** Sets one channel, whose values lie `step` apart, wherever the image is not. */
function fillPadding(
  values: Float32Array,
  step: number,
  value: number,
  { size, content }: LetterboxTransform,
): void {
  const fill = (from: number, to: number) => {
    if (step > 1) for (let i = from; i < to; i++) values[i * step] = value;
    else if (from < to) values.fill(value, from, to);
  };
  let done = 0;
  for (let y = content.y1; y < content.y2; y++) {
    fill(done, y * size.width + content.x1);
    done = y * size.width + content.x2;
  }
  fill(done, size.width * size.height);
}
