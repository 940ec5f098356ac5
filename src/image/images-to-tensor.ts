import { checkChoice, checkList, checkOptions, checkSize } from '../core/checks.js';
import { checkLimit } from '../core/limits.js';
import { imagePixels } from '../core/pixels.js';
import type { ImageInput, Size, TensorData } from '../core/types.js';
import { letterboxTransform, type LetterboxTransform } from './letterbox-transform.js';
import type { LetterboxOptions } from './letterbox.js';
import { isChannelsLast, type TensorFormat } from './tensor-format.js';
import { writeTensor } from './write-tensor.js';

/** Options of `imagesToTensor`. */
export interface ImagesToTensorOptions extends TensorFormat, Omit<LetterboxOptions, 'stride'> {
  /**
   * Whether each image is stretched, or keeps its proportions and is padded.
   * @default 'stretch'
   */
  fit?: 'stretch' | 'letterbox';
  /**
   * A uint8 tensor holds the levels themselves, whatever `scale`, `mean` and `std` say.
   * @default 'float32'
   */
  type?: 'float32' | 'uint8';
  /**
   * The tensor's channels: 1 for grey, 3 for colour.
   * @default 3
   */
  channels?: 1 | 3;
}

/** A model's input, and for each image the transform that maps results back to it. */
export interface ImageBatch {
  tensor: TensorData;
  transforms: LetterboxTransform[];
}

/** A batch of images as one new tensor, each resized to `size` pixels and normalised. */
export function imagesToTensor(
  images: readonly ImageInput[],
  size: Size,
  options: ImagesToTensorOptions = {},
): ImageBatch {
  const batch = checkList('images', images).length;
  const { width, height } = checkSize('size', size, 1);
  const { fit = 'stretch', type = 'float32', channels = 3, align, enlarge } = checkOptions(options);
  checkChoice('fit', fit, ['stretch', 'letterbox']);
  checkChoice('type', type, ['float32', 'uint8']);
  checkChoice('channels', channels, [1, 3]);
  checkLimit('images', batch * width * height, 'pixels');
  const tensor = {
    type,
    data: new (type === 'uint8' ? Uint8Array : Float32Array)(batch * channels * width * height),
    dims: isChannelsLast(options) ? [batch, height, width, channels] : [batch, channels, height, width],
  };
  const transforms = images.map((image, slot) => {
    const pixels = imagePixels(`images[${slot}]`, image);
    const transform = fit === 'letterbox' ? letterboxTransform(pixels, size, { align, enlarge }) : undefined;
    return writeTensor(pixels, tensor, { ...options, slot, transform });
  });
  return { tensor, transforms };
}
