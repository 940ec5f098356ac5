import type { NdArray } from 'ndarray';
import { toNdArray } from '../core/grid.js';
import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import { checkColor } from './convert-colors.js';

/**
 * The excess-green index (2G − R − B) / (R + G + B) as `[height, width]` floats, from −1 to 2. Grey and black are 0 and
 * foliage is above about 0.1. Dividing by the sum takes out the brightness.
 */
export function excessGreen(image: ImageInput): NdArray<Float32Array> {
  const { data, width, height, channels, rowStride } = checkColor(imagePixels('image', image));
  const index = new Float32Array(width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, at = y * rowStride; x < width; x++, at += channels) {
      const sum = data[at] + data[at + 1] + data[at + 2];
      index[to++] = (3 * data[at + 1] - sum) / (sum || 1);
    }
  }
  return toNdArray({ data: index, width, height });
}
