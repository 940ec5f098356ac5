import { checkBox, checkChoice, checkInteger, checkOptions, checkPoint, checkSize } from '../core/checks.js';
import type { Box, Point, Size } from '../core/types.js';
import { clipBox } from '../geometry/box.js';
import { centerToEdge, edgeToCenter } from '../geometry/half-pixel.js';

/** Where an image was put in a larger or smaller frame, in whole pixels. */
export interface LetterboxTransform {
  /** The size of the original image. */
  source: Size;
  /** The size of the frame, padding included. */
  size: Size;
  /** The part of the frame that the image fills. */
  content: Box;
}

/** Options of `letterboxTransform`. */
export interface LetterboxTransformOptions {
  /**
   * Where the image goes. YOLOX wants it at the top left.
   * @default 'center'
   */
  align?: 'center' | 'top-left';
  /**
   * Pad each side only up to a multiple of this many pixels, for models that take any such size.
   * @default pad to the full size
   */
  stride?: number;
  /**
   * Whether an image smaller than the frame is scaled up, or the longer side in pixels up to which it is.
   * @default true
   */
  enlarge?: boolean | number;
}

/** How an image of size `source` fits into `size` with its proportions kept, rounded as YOLO's own code rounds. */
export function letterboxTransform(
  source: Size,
  size: Size,
  options: LetterboxTransformOptions = {},
): LetterboxTransform {
  const { align = 'center', stride, enlarge = true } = checkOptions(options);
  const from = checkSize('image', source, 1);
  const frame = checkSize('size', size, 1);
  checkChoice('align', align, ['center', 'top-left']);
  const upTo = typeof enlarge === 'boolean' ? (enlarge ? Infinity : 0) : checkInteger('enlarge', enlarge, 1);
  const mostScale = Math.max(1, upTo / Math.max(from.width, from.height));
  const scale = Math.min(frame.width / from.width, frame.height / from.height, mostScale);
  const width = Math.max(1, roundHalfToEven(from.width * scale));
  const height = Math.max(1, roundHalfToEven(from.height * scale));
  if (stride !== undefined) {
    checkInteger('stride', stride, 1);
    frame.width = Math.ceil(width / stride) * stride;
    frame.height = Math.ceil(height / stride) * stride;
  }
  const x1 = align === 'center' ? (frame.width - width) >> 1 : 0;
  const y1 = align === 'center' ? (frame.height - height) >> 1 : 0;
  return { source: from, size: frame, content: { x1, y1, x2: x1 + width, y2: y1 + height } };
}

/** The transform that stretches an image over the whole frame. */
export function stretchTransform(source: Size, size: Size): LetterboxTransform {
  const frame = checkSize('size', size, 1);
  const content = { x1: 0, y1: 0, x2: frame.width, y2: frame.height };
  return { source: checkSize('image', source, 1), size: frame, content };
}

/** A box in the letterboxed frame, as a box in the original image's pixels, clipped to that image. */
export function unletterboxBox(box: Box, transform: LetterboxTransform): Box {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  checkTransform(transform);
  const original = {
    x1: sourceX(x1, transform),
    y1: sourceY(y1, transform),
    x2: sourceX(x2, transform),
    y2: sourceY(y2, transform),
  };
  return clipBox(original, transform.source);
}

/** A point in the letterboxed frame, as a point in the original image's pixels. It is not clipped. */
export function unletterboxPoint(point: Point, transform: LetterboxTransform): Point {
  const { x, y } = checkPoint('point', point);
  checkTransform(transform);
  return {
    x: edgeToCenter(sourceX(centerToEdge(x), transform)),
    y: edgeToCenter(sourceY(centerToEdge(y), transform)),
  };
}

/** Checks that the content is whole pixels inside the frame. */
export function checkTransform(transform: LetterboxTransform): void {
  const { width, height } = checkSize('transform.size', transform?.size, 1);
  const { x1, y1, x2, y2 } = checkBox('transform.content', transform.content);
  checkSize('transform.source', transform.source, 1);
  checkInteger('transform.content.x2', x2, checkInteger('transform.content.x1', x1, 0) + 1, width);
  checkInteger('transform.content.y2', y2, checkInteger('transform.content.y1', y1, 0) + 1, height);
}

function sourceX(x: number, { source, content }: LetterboxTransform): number {
  return ((x - content.x1) * source.width) / (content.x2 - content.x1);
}

function sourceY(y: number, { source, content }: LetterboxTransform): number {
  return ((y - content.y1) * source.height) / (content.y2 - content.y1);
}

/** Python's `round`. */
function roundHalfToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}
