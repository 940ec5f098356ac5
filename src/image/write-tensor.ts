import { checkChoice, checkInteger, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { imagePixels, type Pixels } from '../core/pixels.js';
import type { ImageInput, Size, TensorData } from '../core/types.js';
import { boxSize } from '../geometry/box.js';
import { fillLevels, isBgr, type Fill } from './bitmap.js';
import { checkTransform, stretchTransform, type LetterboxTransform } from './letterbox-transform.js';
import { LETTERBOX_FILL } from './letterbox.js';
import { firstWeight, luma } from './luma.js';
import { resizedRows, type ResizeOptions } from './resize.js';
import { REPEATED, type RowSource } from './rows.js';
import { isChannelsLast, levelTable, type TensorFormat } from './tensor-format.js';
import { writePlanes } from './write-planes.js';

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
  const channelsLast = isChannelsLast(checkOptions(options));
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
  const levels = fillLevels(fill, channels);
  const rows = resizedRows(pixels, boxSize(transform.content), options.interpolation);
  // A uint8 tensor goes through a float32 copy, so that hot loops see one kind of array.
  const length = channels * width * height;
  const target = (tensor.data as Float32Array | Uint8Array).subarray(slot * length, (slot + 1) * length);
  const values = tensor.type === 'uint8' ? new Float32Array(length) : (target as Float32Array);

  // The tensor's channels, in the order in which the pixels hold them.
  const planes = levels.map((_, byte) => {
    const color = isBgr(pixels) ? channels - 1 - byte : byte;
    const channel = isReversed ? channels - 1 - color : color;
    const start = channelsLast ? channel : channel * width * height;
    return { start, table: table.subarray(256 * channel, 256 * channel + 256), fill: levels[color] };
  });
  writePlanes(withChannels(rows, pixels, channels), transform, {
    values,
    step: channelsLast ? channels : 1,
    planes,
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

/** Colour rows as grey or grey ones as colour, if the tensor wants the other. */
function withChannels(source: RowSource, pixels: Pixels, channels: number): RowSource {
  if ((pixels.channels === 1) === (channels === 1)) return source;
  const weight = firstWeight(pixels);
  return (y, row) => {
    if (source(y, row) === REPEATED) return;
    for (let x = 0; x < row.length; x++) {
      const pixel = row[x];
      row[x] =
        channels === 1
          ? luma(pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255, weight)
          : Math.imul(pixel & 255, 0x010101);
    }
  };
}
