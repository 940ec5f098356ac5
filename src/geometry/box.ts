import { checkBox, checkNumber } from '../core/checks.js';
import type { Box, Size } from '../core/types.js';

/** A box's width and height, in pixels. */
export function boxSize(box: Box): Size {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  return { width: x2 - x1, height: y2 - y1 };
}

/** A box's area, in square pixels. */
export function boxArea(box: Box): number {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  return (x2 - x1) * (y2 - y1);
}

/** The part of a box that lies in an image of the given size. A box outside it ends up with no area. */
export function clipBox(box: Box, size: Size): Box {
  const { x1, y1, x2, y2 } = checkBox('box', box);
  const width = checkNumber('size.width', size?.width, 0);
  const height = checkNumber('size.height', size.height, 0);
  return { x1: clamp(x1, width), y1: clamp(y1, height), x2: clamp(x2, width), y2: clamp(y2, height) };
}

/** The whole pixels that a box touches, as a box with integer edges; with `size`, only those in the image. */
export function pixelBounds(box: Box, size?: Size): Box {
  const { x1, y1, x2, y2 } = size ? clipBox(box, size) : checkBox('box', box);
  return { x1: Math.floor(x1), y1: Math.floor(y1), x2: Math.ceil(x2), y2: Math.ceil(y2) };
}

/** The box moved by `dx` and `dy` pixels. */
export function shiftBox({ x1, y1, x2, y2 }: Box, dx: number, dy: number): Box {
  return { x1: x1 + dx, y1: y1 + dy, x2: x2 + dx, y2: y2 + dy };
}

function clamp(value: number, max: number): number {
  return Math.min(Math.max(value, 0), max);
}
