import type { NdArray } from 'ndarray';
import type { ArrayView, Bytes } from '../core/types.js';
import { byteLanes } from './sweep/byte-lanes.js';
import type { MorphologyOptions } from './sweep/kernel.js';
import { morph } from './sweep/morph.js';

/** The darkest value under the kernel, for each pixel of a `[height, width]` image of bytes. */
export function erodeGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, ['erode']);
}

/** The brightest value under the kernel, for each pixel of a `[height, width]` image of bytes. */
export function dilateGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, ['dilate']);
}

/** Erodes, then dilates a grey image: removes bright details that the kernel does not fit into. */
export function openingGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, ['erode', 'dilate']);
}

/** Dilates, then erodes a grey image: removes dark details that the kernel does not fit into. */
export function closingGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, ['dilate', 'erode']);
}

/** The dilation minus the erosion of a grey image: the contrast under the kernel. */
export function gradientGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, ['dilate'], ['erode']);
}

/** A grey image minus its opening: the small bright details, freed of uneven light. */
export function topHatGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, [], ['erode', 'dilate']);
}

/** The closing of a grey image minus the image: the small dark details, made bright. */
export function blackHatGray(image: ArrayView<Bytes>, options: MorphologyOptions = {}): NdArray<Uint8Array> {
  return morph(byteLanes, image, options, ['dilate', 'erode'], []);
}
