import * as v from 'valibot';
import { checkBox, checkOptions } from '../core/checks.js';
import { cutShapes, dragonFruitShapes } from '../labels/from-results.js';
import { coordinate, count, parseJson } from '../labels/json.js';
import { decodeText, filledLines, UNNAMED } from '../labels/text.js';
import type { Annotation, LabelText, ParseOptions } from '../labels/types.js';

const point = v.object({ x: coordinate, y: coordinate });
const score = v.pipe(v.number(), v.finite());
const fruitSchema = v.object({
  posture: v.picklist(['side', 'front']),
  score,
  box: v.object({ x1: coordinate, y1: coordinate, x2: coordinate, y2: coordinate }),
  head: v.nullish(point),
  root: v.nullish(point),
});
const lineSchema = v.pipe(
  v.object({
    file: v.string(),
    width: count,
    height: count,
    fruit: v.optional(v.array(fruitSchema)),
    cuts: v.optional(v.array(v.object({ point, direction: point, score }))),
  }),
  v.check(({ fruit, cuts }) => Boolean(fruit ?? cuts), 'expected fruit or cuts'),
);

/** Reads the JSON lines that the `dragon-fruit` and `litchi` commands print, as one annotation for each photo. */
export function parseResults(content: LabelText, options: ParseOptions = {}): Annotation[] {
  const { file = UNNAMED } = checkOptions(options);
  return filledLines(decodeText(file, content)).map(({ text, line }) => {
    const json = parseJson(file, text, line);
    const { file: image, width, height, fruit = [], cuts = [] } = json.check(lineSchema);
    const checked = fruit.map(({ head, root, box, ...rest }) => ({
      ...rest,
      box: json.at([], () => checkBox('box', box)),
      ...(head && root && { head, root }),
    }));
    return {
      image: image.replaceAll('\\', '/'),
      width,
      height,
      shapes: [...dragonFruitShapes(checked), ...cutShapes(cuts)],
    };
  });
}
