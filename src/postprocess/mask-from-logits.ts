import type { NdArray } from 'ndarray';
import { checkBox, checkNumber, checkOptions, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { dense, toNdArray } from '../core/grid.js';
import { checkLimit } from '../core/limits.js';
import type { ArrayView, Box, Size } from '../core/types.js';
import { checkView } from '../core/view.js';
import { checkNotNaN } from './float-values.js';
import { twoClassMap, upsampleArgmax, type ScoreMap } from './score-map.js';

/** Options of `maskFromLogits`. */
export interface MaskFromLogitsOptions {
  /**
   * The mask's size.
   * @default the size of the logits
   */
  size?: Size;
  /**
   * The part of the logits that the mask covers, in their cells: all but a letterbox's padding, say.
   * @default all of them
   */
  region?: Box;
  /**
   * With one channel, values above this are foreground. Use 0.5 for probabilities.
   * @default 0
   */
  threshold?: number;
}

const EXPECTED =
  'a [classes, height, width] or [height, width] array with 1 to 256 classes and no empty side';

/**
 * The class of each pixel: the argmax of `[classes, height, width]` logits or probabilities after bilinear
 * resizing with half-pixel centres (PyTorch's `align_corners=False`). The resized logits are never built.
 * For `[height, width, classes]` data, pass `logits.transpose(2, 0, 1)`.
 */
export function maskFromLogits(logits: ArrayView, options: MaskFromLogitsOptions = {}): NdArray<Uint8Array> {
  const view = checkView('logits', logits, [2, 3], EXPECTED);
  const [width, height, classes = 1] = view.shape.toReversed();
  if (classes > 256 || view.shape.includes(0)) throw invalidArgument('logits', EXPECTED, logits);
  checkLimit('logits', classes * width * height, 'pixels');
  const size = checkSize('size', checkOptions(options).size ?? { width, height });
  const region = checkBox('region', options.region ?? { x1: 0, y1: 0, x2: width, y2: height });
  const threshold = checkNumber('threshold', options.threshold ?? 0);
  const map: ScoreMap = { data: checkNotNaN('logits', dense(view, Float32Array)), classes, width, height };
  return toNdArray(upsampleArgmax(classes === 1 ? twoClassMap(map, () => threshold) : map, size, region));
}
