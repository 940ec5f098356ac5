import { checkInteger, checkNumber, checkSize } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import type { Size } from '../../core/types.js';
import { boxFromArray } from '../../geometry/box-formats.js';
import { keypointShapes } from '../coco/shapes.js';
import { unnamedClass } from '../names.js';
import { polygonFromEdges } from '../outline.js';
import { decodeText, filledLines, located, UNNAMED } from '../text.js';
import type { Annotation, LabelText, ParseOptions, Shape } from '../types.js';
import type { YoloConfig } from './config.js';

/** Options of `parseYolo`. */
export interface YoloParseOptions extends ParseOptions, YoloConfig {
  /** The photo's size as displayed: the file holds only fractions of it. */
  size: Size;
  /**
   * Whether a line may end in a score, as predictions do.
   * @default false
   */
  scores?: boolean;
}

/** Tools let a shape hang over the photo's edge. A value beyond this is no fraction of its size. */
const OVERHANG = 0.5;
const MOST_CLASSES = 100_000;

/** Reads a YOLO text file of boxes, polygons or poses. An empty file has no objects. */
export function parseYolo(content: LabelText, options: YoloParseOptions): Annotation {
  const size = checkSize('size', options?.size, 1);
  const { file = UNNAMED } = options;
  const shapes = filledLines(decodeText(file, content)).flatMap(({ text, line }, group) =>
    located(
      file,
      () => line,
      () => shapesOf(text.split(/\s+/).map(toNumber), group, options),
    ),
  );
  return { image: '', ...size, shapes };
}

function toNumber(text: string, index: number): number {
  if (/^[-+]?[\d.]+(e[-+]?\d+)?$/i.test(text) && Number.isFinite(Number(text))) return Number(text);
  throw invalidArgument(`value ${index + 1}`, 'a number like 0.25, with spaces between values', text);
}

function shapesOf(
  [id, ...values]: number[],
  group: number,
  { size, classes, keypoints, scores }: YoloParseOptions,
): Shape[] {
  checkInteger('class id', id, 0, (classes?.length ?? MOST_CLASSES) - 1);
  const poseLength = keypoints && 4 + keypoints.names.length * keypoints.values;
  const hasScore = scores && (poseLength ? values.length === poseLength + 1 : values.length % 2 === 1);
  const traits = { label: classes?.[id] ?? unnamedClass(id), ...(hasScore && { score: values.pop() }) };
  if (poseLength ? values.length !== poseLength : values.length < 4 || values.length % 2) {
    const expected = poseLength
      ? `${poseLength}, by kpt_shape`
      : '4 for a box, or pairs for a polygon (poses need kpt_shape in data.yaml)';
    throw invalidArgument('numbers after the class', expected, values.length);
  }
  const toPixels = (fractions: number[], stride = 2): number[] =>
    fractions.map((value, i) => {
      const side = [size.width, size.height][i % stride];
      return side
        ? side * checkNumber("a fraction of the photo's size", value, -OVERHANG, 1 + OVERHANG)
        : value;
    });
  if (!keypoints && values.length > 4)
    return [{ kind: 'polygon', points: polygonFromEdges(toPixels(values)), ...traits }];

  const box: Shape = { kind: 'box', box: boxFromArray(toPixels(values.slice(0, 4)), 'cxcywh'), ...traits };
  if (!keypoints) return [box];
  const points = keypointShapes(
    toPixels(values.slice(4), keypoints.values),
    keypoints.values,
    keypoints.names,
  );
  return [box, ...points].map((shape) => ({ ...shape, group }));
}
