import { invalidArgument } from '../../core/errors.js';
import { toNdArray } from '../../core/grid.js';
import type { Box, Mask, TensorData } from '../../core/types.js';
import { boxSize, pixelBounds, shiftBox } from '../../geometry/box.js';
import type { LetterboxTransform } from '../../image/letterbox-transform.js';
import { floatValues } from '../float-values.js';
import { regionInMap, upsampleArgmax, type ScoreMap } from '../score-map.js';

/** The planes that every instance's mask is a weighted sum of (Bolya et al. 2019, YOLACT). */
export function findPrototypes(outputs: readonly TensorData[]): ScoreMap {
  const tensor = outputs.find(({ dims }) => dims.length === 4);
  if (!tensor) throw invalidArgument('outputs', 'mask prototypes, a tensor with 4 axes', outputs[0]?.dims);
  const [, classes, height, width] = tensor.dims;
  return { data: floatValues(tensor), classes, width, height };
}

/** One instance's mask over the photo's pixels that `box` touches. Only the cells under the box are summed. */
export function instanceMask(
  prototypes: ScoreMap,
  weights: ArrayLike<number>,
  box: Box,
  transform: LetterboxTransform,
): Mask {
  const pixels = pixelBounds(box);
  const region = regionInMap(prototypes, transform, pixels);
  const margin = { x1: region.x1 - 1, y1: region.y1 - 1, x2: region.x2 + 1, y2: region.y2 + 1 };
  const cells = pixelBounds(margin, prototypes);
  const { width, height } = boxSize(cells);
  // The first plane stays zero: the background, which a logit has to beat.
  const data = new Float32Array(2 * width * height);
  for (let plane = 0; plane < prototypes.classes; plane++) {
    const weight = weights[plane];
    for (let y = 0, to = width * height; y < height; y++) {
      const from = (plane * prototypes.height + cells.y1 + y) * prototypes.width + cells.x1;
      for (let x = 0; x < width; x++) data[to++] += weight * prototypes.data[from + x];
    }
  }
  const map = { data, classes: 2, width, height };
  return toNdArray(upsampleArgmax(map, boxSize(pixels), shiftBox(region, -cells.x1, -cells.y1)));
}
