import { setFloat16 } from '@petamoriken/float16';
import { checkLimit } from '../../core/limits.js';
import type { Pixels } from '../../core/pixels.js';
import type { TensorData } from '../../core/types.js';
import { boxSize } from '../../geometry/box.js';
import { subPixels } from '../../image/bitmap.js';
import {
  letterboxTransform,
  stretchTransform,
  type LetterboxTransform,
} from '../../image/letterbox-transform.js';
import { levelTable, type TensorFormat } from '../../image/tensor-format.js';
import { writeTensor } from '../../image/write-tensor.js';
import type { InputCard } from '../cards/card.js';

/** An image, and where it goes in the model's input. */
export interface Placed {
  pixels: Pixels;
  transform: LetterboxTransform;
}

export function placeImage(pixels: Pixels, input: InputCard): Placed {
  const { fit, stride, enlarge } = input;
  if (fit === 'letterbox' || fit === 'top-left') {
    const align = fit === 'letterbox' ? 'center' : fit;
    return { pixels, transform: letterboxTransform(pixels, input, { align, stride, enlarge }) };
  }
  const shown = fit === 'crop' ? centrePart(pixels, input.width / input.height) : pixels;
  return { pixels: shown, transform: stretchTransform(shown, input) };
}

/**
 * The input for images that share one frame size. Slots beyond the images, up to `batch`, are not written.
 * The memory of `spare` is used again if it fits: fresh pages take longer to get than to fill.
 */
export function inputTensor(
  images: readonly Placed[],
  batch: number,
  input: InputCard,
  type: string,
  spare?: TensorData['data'],
): TensorData {
  const { width, height } = images[0].transform.size;
  checkLimit('input', batch * width * height, 'pixels');
  const isChannelsLast = input.layout === 'NHWC';
  const { order, mean, std } = input;
  const format: TensorFormat = { layout: isChannelsLast ? 'nhwc' : 'nchw', order, scale: 1, mean, std };
  const dims = isChannelsLast ? [batch, height, width, 3] : [batch, 3, height, width];
  const length = batch * 3 * width * height;
  const tensor: TensorData =
    type === 'float32'
      ? { type, data: spare?.length === length ? spare : new Float32Array(length), dims }
      : { type: 'uint8', data: new Uint8Array(length), dims };
  images.forEach(({ pixels, transform }, slot) => {
    const content = boxSize(transform.content);
    const isEnlarged = content.width > pixels.width || content.height > pixels.height;
    const interpolation = input.interpolation === 'area' && isEnlarged ? 'linear' : input.interpolation;
    writeTensor(pixels, tensor, { ...format, interpolation, slot, transform });
  });
  if (type !== 'float16') return tensor;
  return {
    type,
    data: toHalves(tensor.data as Uint8Array, format, isChannelsLast ? 1 : width * height),
    dims,
  };
}

/** Levels as normalised float16 bits. The channel changes every `run` values. */
function toHalves(levels: Uint8Array, format: TensorFormat, run: number): Uint16Array {
  const view = new DataView(new ArrayBuffer(2));
  const table = Uint16Array.from(levelTable(format, 3), (value) => {
    setFloat16(view, 0, value);
    return view.getUint16(0);
  });
  const halves = new Uint16Array(levels.length);
  for (let at = 0, channel = 0; at < levels.length; channel = (channel + 1) % 3) {
    for (const end = at + run; at < end; at++) halves[at] = table[256 * channel + levels[at]];
  }
  return halves;
}

function centrePart(pixels: Pixels, aspect: number): Pixels {
  const width = Math.min(pixels.width, Math.ceil(pixels.height * aspect));
  const height = Math.min(pixels.height, Math.ceil(pixels.width / aspect));
  return subPixels(pixels, (pixels.width - width) >> 1, (pixels.height - height) >> 1, { width, height });
}
