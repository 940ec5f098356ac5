import { checkBox, checkChoice, checkOptions, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import type { Box, Size } from '../core/types.js';

/** How four numbers spell a box: two corners, corner and size (COCO), or middle and size (YOLO). */
export type BoxFormat = 'xyxy' | 'xywh' | 'cxcywh';

/** Options of `boxFromArray` and `boxToArray`. */
export interface BoxFormatOptions {
  /**
   * The numbers are fractions of an image of this size, as in YOLO's label files.
   * @default they are pixels
   */
  relativeTo?: Size;
}

const FORMATS: readonly BoxFormat[] = ['xyxy', 'xywh', 'cxcywh'];

/** The box that four numbers spell. All formats count from the image's edge. */
export function boxFromArray(
  values: ArrayLike<number>,
  format: BoxFormat,
  options: BoxFormatOptions = {},
): Box {
  if (values?.length !== 4 || !Array.from(values).every(Number.isFinite)) {
    throw invalidArgument('values', 'four finite numbers', values);
  }
  const { width, height } = unitOf(format, options);
  const [x1, x2] = toEdges(values[0] * width, values[2] * width, format);
  const [y1, y2] = toEdges(values[1] * height, values[3] * height, format);
  return checkBox('values', { x1, y1, x2, y2 });
}

/** A box as four numbers. All formats count from the image's edge. */
export function boxToArray(
  box: Box,
  format: BoxFormat,
  options: BoxFormatOptions = {},
): [number, number, number, number] {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  const { width, height } = unitOf(format, options);
  const [x, across] = fromEdges(x1, x2, format);
  const [y, down] = fromEdges(y1, y2, format);
  return [x / width, y / height, across / width, down / height];
}

function unitOf(format: BoxFormat, options: BoxFormatOptions): Size {
  checkChoice('format', format, FORMATS);
  const { relativeTo } = checkOptions(options);
  return relativeTo ? checkSize('relativeTo', relativeTo, 1) : { width: 1, height: 1 };
}

function toEdges(first: number, second: number, format: BoxFormat): [number, number] {
  if (format === 'xyxy') return [first, second];
  return format === 'xywh' ? [first, first + second] : [first - second / 2, first + second / 2];
}

function fromEdges(low: number, high: number, format: BoxFormat): [number, number] {
  if (format === 'xyxy') return [low, high];
  return [format === 'xywh' ? low : (low + high) / 2, high - low];
}
