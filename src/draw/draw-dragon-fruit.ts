import { checkList } from '../core/checks.js';
import type { Size } from '../core/types.js';
import type { DragonFruit, DragonFruitResult } from '../pipelines/dragon-fruit/types.js';
import { caption, colorOf, dot, ellipse, line, patch, rectangle } from './marks.js';
import { overlay, type OverlayOptions } from './svg.js';

/**
 * An SVG overlay of the dragon fruit in a photo of `size` pixels. A side fruit shows its ellipse, its head (yellow)
 * and its root (blue); a front fruit its centre.
 */
export function drawDragonFruit(result: DragonFruitResult, size: Size, options: OverlayOptions = {}): string {
  const fruit = checkList('result.fruit', result?.fruit).toReversed();
  return overlay(size, options, (unit) => fruit.flatMap((one) => fruitMarks(one, unit, size)));
}

function fruitMarks(fruit: DragonFruit, unit: number, size: Size): string[] {
  const { box, posture, score } = fruit;
  const color = posture === 'side' ? colorOf(0) : colorOf(3);
  const frame = [
    rectangle(box, color),
    caption(`${posture} ${score.toFixed(2)}`, { x: box.x1, y: box.y1 }, color, unit, size),
  ];
  if (posture === 'front') return [...frame, dot(fruit.center, color, unit)];
  const { head, root } = fruit;
  return [
    fruit.mask ? patch(fruit.mask, colorOf(2), box, 0.2) : '',
    ...frame,
    fruit.ellipse ? ellipse(fruit.ellipse, '#fff') : '',
    ...(head && root
      ? [line([root, head], '#fff'), dot(head, colorOf(1), unit), dot(root, '#2962ff', unit)]
      : []),
  ];
}
