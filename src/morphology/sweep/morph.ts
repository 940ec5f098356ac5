import { byteGrid, toNdArray } from '../../core/grid.js';
import type { Mask, MaskInput } from '../../core/types.js';
import { planOf, type MorphologyOptions } from './kernel.js';
import type { Lanes } from './lanes.js';
import { Sweeper } from './sweep.js';

type Step = 'erode' | 'dilate';

/** Applies `steps` to the input. With `less`, it takes away what those steps make of the same input. */
export function morph(
  lanes: Lanes,
  input: MaskInput,
  options: MorphologyOptions,
  steps: Step[],
  less?: Step[],
): Mask {
  const grid = byteGrid(lanes.name, input);
  const plan = planOf(options);
  if (grid.data.length === 0) return toNdArray({ ...grid, data: new Uint8Array(0) });
  const packed = lanes.pack(grid, plan.margin);
  const sweeper = new Sweeper(lanes, plan, packed);
  const apply = (words: Int32Array, step: Step): Int32Array => sweeper.sweep(words, step === 'erode');
  const subtrahend = less?.reduce(apply, packed.words.slice());
  const words = steps.reduce(apply, packed.words);
  if (subtrahend) lanes.subtract(words, subtrahend);
  return toNdArray(lanes.unpack({ ...packed, words }));
}
