export type { Bitmap, Fill } from './bitmap.js';
export { crop, type CropOptions } from './crop.js';
export { imagesToTensor, type ImageBatch, type ImagesToTensorOptions } from './images-to-tensor.js';
export { letterbox, type Letterboxed, type LetterboxOptions } from './letterbox.js';
export {
  letterboxTransform,
  unletterboxBox,
  unletterboxPoint,
  type LetterboxTransform,
  type LetterboxTransformOptions,
} from './letterbox-transform.js';
export { otsuLevel } from './otsu.js';
export { pad, type Padding, type PadOptions } from './pad.js';
export { resize, type Interpolation, type ResizeOptions } from './resize.js';
export type { TensorFormat } from './tensor-format.js';
export { threshold, type ThresholdOptions } from './threshold.js';
export { writeTensor, type WriteTensorOptions } from './write-tensor.js';
export { excessGreen } from './excess-green.js';
export { inRange } from './in-range.js';
export { toGray } from './to-gray.js';
export { toHsv } from './to-hsv.js';
export { toLab } from './to-lab.js';
