import { byteGrid } from '../core/grid.js';
import type { Mask, MaskInput } from '../core/types.js';
import { pack, unpack } from './bits.js';
import { planOf, type MorphologyOptions } from './kernel.js';
import { sweep, type Step } from './sweep.js';

/** Shrinks the foreground: a pixel stays if the kernel, laid on it, covers only foreground. */
export function erode(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return apply(mask, ['erode'], options);
}

/** Grows the foreground: a pixel is set if the kernel, laid on it, covers any foreground. */
export function dilate(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return apply(mask, ['dilate'], options);
}

/** Erodes, then dilates: removes specks and strands that the kernel does not fit into. */
export function opening(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return apply(mask, ['erode', 'dilate'], options);
}

/** Dilates, then erodes: fills holes and cracks that the kernel does not fit into. */
export function closing(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return apply(mask, ['dilate', 'erode'], options);
}

function apply(mask: MaskInput, steps: Step[], options: MorphologyOptions): Mask {
  const plan = planOf(options);
  return unpack(sweep(pack(byteGrid('mask', mask), plan.margin), steps, plan));
}
