import { invalidArgument } from './errors.js';
import { checkLimit } from './limits.js';
import type { Box, Point, Size } from './types.js';

export function checkNumber(name: string, value: number, min = -Infinity, max = Infinity): number {
  if (Number.isFinite(value) && value >= min && value <= max) return value;
  throw invalidArgument(name, `a finite number${describeRange(min, max)}`, value);
}

export function checkInteger(name: string, value: number, min = -Infinity, max = Infinity): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalidArgument(name, `an integer${describeRange(min, max)}`, value);
}

export function checkChoice<Choice>(name: string, value: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(value)) return value;
  throw invalidArgument(name, `one of ${choices.join(', ')}`, value);
}

export function checkList<List extends readonly unknown[]>(name: string, list: List): List {
  if (Array.isArray(list)) return list;
  throw invalidArgument(name, 'an array', list);
}

/** A bare value in the place of the options, as in `nms(boxes, 0.3)`, would otherwise be read as "all defaults". */
export function checkOptions<Options extends object>(options: Options): Options {
  if (typeof options === 'object' && options !== null && !('length' in options || 'data' in options))
    return options;
  throw invalidArgument('options', 'an object of named options', options);
}

export function checkPoint(name: string, point: Point): Point {
  if (Number.isFinite(point?.x) && Number.isFinite(point.y)) return point;
  throw invalidArgument(name, 'a point with finite x and y', point);
}

export function isBox(box: Box): boolean {
  const { x1, y1, x2, y2 } = box ?? {};
  const finite = Number.isFinite(x1) && Number.isFinite(y1) && Number.isFinite(x2) && Number.isFinite(y2);
  return finite && x1 <= x2 && y1 <= y2;
}

export function checkBox(name: string, box: Box): Box {
  if (isBox(box)) return box;
  throw invalidArgument(name, 'a box with finite x1 <= x2 and y1 <= y2', box);
}

/** Checks that both sides are whole numbers of at least `min`, within the limit on pixels. */
export function checkSize(name: string, size: Size, min = 0): Size {
  const width = checkInteger(`${name}.width`, size?.width, min);
  const height = checkInteger(`${name}.height`, size.height, min);
  checkLimit(name, width * height, 'pixels');
  return { width, height };
}

function describeRange(min: number, max: number): string {
  if (min === -Infinity) return max === Infinity ? '' : ` of at most ${max}`;
  return max === Infinity ? ` of at least ${min}` : ` from ${min} to ${max}`;
}
