import { checkChoice, checkInteger, checkSize } from './checks.js';
import { invalidArgument } from './errors.js';
import { dense, isBytes, plainBytes } from './grid.js';
import type { ArrayView, Bytes, Frame, ImageInput } from './types.js';
import { checkView } from './view.js';

/** A frame with nothing left to default. It may alias the caller's data. */
export interface Pixels extends Required<Frame> {
  data: Uint8Array;
}

const CHANNELS = [1, 3, 4];
const EXPECTED = '{ data, width, height } or a [height, width, channels] ndarray, of bytes';

/** Checks an image. Crops and padded rows are used in place; other views are copied. */
export function imagePixels(name: string, image: ImageInput): Pixels {
  if (!isBytes(image?.data)) throw invalidArgument(name, EXPECTED, image);
  return 'shape' in image ? viewPixels(name, image) : framePixels(name, image);
}

function framePixels(name: string, frame: Frame): Pixels {
  const { width, height } = checkSize(name, frame);
  const { data, order = 'rgb' } = frame;
  checkChoice(`${name}.order`, order, ['rgb', 'bgr']);
  const channels = frame.channels ?? impliedChannels(name, frame);
  checkChoice(`${name}.channels`, channels, CHANNELS);
  const rowStride = checkInteger(`${name}.rowStride`, frame.rowStride ?? width * channels, width * channels);
  const needed = height && (height - 1) * rowStride + width * channels;
  // Without a stated stride, spare bytes mean that the size or the channels are wrong.
  if (frame.rowStride === undefined ? data.length !== needed : data.length < needed) {
    throw invalidArgument(`${name}.data`, `${needed} bytes for ${width}×${height}×${channels}`, data);
  }
  return { data: plainBytes(data), width, height, channels, order, rowStride };
}

function impliedChannels(name: string, { data, width, height, rowStride }: Frame): number {
  if (rowStride !== undefined)
    throw invalidArgument(`${name}.channels`, '1, 3 or 4 beside rowStride', undefined);
  const channels = CHANNELS.find((count) => data.length === width * height * count);
  if (channels) return channels;
  throw invalidArgument(`${name}.data`, `1, 3 or 4 bytes for each of ${width}×${height} pixels`, data);
}

function viewPixels(name: string, image: ArrayView<Bytes>): Pixels {
  const view = { ...checkView(name, image, [2, 3], EXPECTED), data: plainBytes(image.data) };
  const [height, width, channels = 1] = view.shape;
  const [rowStride, pixelStride, channelStride = 1] = view.stride;
  checkSize(name, { width, height });
  checkChoice(`${name} channels`, channels, CHANNELS);
  const layout = { width, height, channels, order: 'rgb' } as const;
  return channelStride === 1 && pixelStride === channels && rowStride >= width * channels
    ? { ...layout, data: view.data.subarray(view.offset), rowStride }
    : { ...layout, data: dense(view, Uint8Array), rowStride: width * channels };
}
