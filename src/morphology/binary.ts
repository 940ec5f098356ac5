import type { Mask, MaskInput } from '../core/types.js';
import { bitLanes } from './sweep/bit-lanes.js';
import type { MorphologyOptions } from './sweep/kernel.js';
import { morph } from './sweep/morph.js';

/** Shrinks the foreground: a pixel stays if the kernel, laid on it, covers only foreground. */
export function erode(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, ['erode']);
}

/** Grows the foreground: a pixel is set if the kernel, laid on it, covers any foreground. */
export function dilate(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, ['dilate']);
}

/** Erodes, then dilates: removes specks and strands that the kernel does not fit into. */
export function opening(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, ['erode', 'dilate']);
}

/** Dilates, then erodes: fills holes and cracks that the kernel does not fit into. */
export function closing(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, ['dilate', 'erode']);
}

/** The dilation without the erosion: a band along every border. */
export function gradient(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, ['dilate'], ['erode']);
}

/** The mask without its opening: the specks and strands that the kernel does not fit into. */
export function topHat(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, [], ['erode', 'dilate']);
}

/** The closing without the mask: the holes and cracks that the kernel does not fit into. */
export function blackHat(mask: MaskInput, options: MorphologyOptions = {}): Mask {
  return morph(bitLanes, mask, options, ['dilate', 'erode'], []);
}
