import * as v from 'valibot';
import { checkNumber, checkOptions, checkSize } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import type { Size } from '../../core/types.js';
import { distance } from '../../geometry/vector.js';
import { fromBase64 } from '../base64.js';
import { decodeGrid } from '../class-png.js';
import { coordinate, count, parseJson, type JsonFile } from '../json.js';
import { boundsOf, polygonFromEdges } from '../outline.js';
import { placedRle } from '../rle.js';
import { decodeText, labelLimits, UNNAMED } from '../text.js';
import type { Annotation, Geometry, LabelText, ParseOptions, Shape } from '../types.js';

/** Options of `parseLabelMe` and `parseVocXml`. */
export interface PhotoParseOptions extends ParseOptions {
  /**
   * The photo's size as displayed, for a file that does not state it.
   * @default none
   */
  size?: Size;
}

/** The fewest and the most points of each shape. Some tools save all four corners of a rectangle. */
const POINT_COUNTS = {
  polygon: [1, Infinity],
  rectangle: [2, 4],
  oriented_rectangle: [4, 4],
  circle: [2, 2],
  line: [2, 2],
  linestrip: [1, Infinity],
  point: [1, 1],
  points: [1, Infinity],
  mask: [2, 2],
};

const shapeSchema = v.object({
  label: v.pipe(v.string(), v.trim()),
  points: v.array(v.tuple([coordinate, coordinate])),
  shape_type: v.nullish(v.picklist(Object.keys(POINT_COUNTS) as (keyof typeof POINT_COUNTS)[]), 'polygon'),
  group_id: v.nullish(v.number()),
  description: v.nullish(v.string(), ''),
  flags: v.nullish(v.record(v.string(), v.unknown()), {}),
  mask: v.nullish(v.string(), ''),
  score: v.nullish(v.pipe(v.number(), v.finite())),
});

export const labelMeSchema = v.object({
  shapes: v.array(shapeSchema),
  imagePath: v.nullish(v.string(), ''),
  imageData: v.nullish(v.string()),
  imageWidth: v.nullish(count),
  imageHeight: v.nullish(count),
});

type LabelMeShape = v.InferOutput<typeof shapeSchema>;

/** Reads a LabelMe JSON file. A line's width is taken from `width=N` in its description. */
export function parseLabelMe(content: LabelText, options: PhotoParseOptions = {}): Annotation {
  const { file = UNNAMED, size } = checkOptions(options);
  return labelMeAnnotation(parseJson(file, decodeText(file, content)), size);
}

export function labelMeAnnotation(json: JsonFile, photoSize?: Size): Annotation {
  const { shapes, imagePath, imageWidth, imageHeight } = json.check(labelMeSchema);
  const stated = { width: imageWidth || photoSize?.width, height: imageHeight || photoSize?.height };
  const size = json.at(['imageWidth'], () => checkSize('image', stated as Size, 1));
  return {
    image: imagePath.replaceAll('\\', '/'),
    ...size,
    shapes: shapes.flatMap((shape, index) => json.at(['shapes', index], () => toShapes(shape, size))),
  };
}

function toShapes(shape: LabelMeShape, size: Size): Shape[] {
  const { label, group_id: group, description, score, flags } = shape;
  const setFlags = ['crowd', 'difficult', 'semantic', 'hidden'].filter((name) => flags[name] === true);
  return geometriesOf(shape, size).map((geometry) => ({
    ...geometry,
    label,
    ...(typeof group === 'number' && { group }),
    ...(typeof score === 'number' && { score }),
    ...(description && { description }),
    ...Object.fromEntries(setFlags.map((name) => [name, true])),
  }));
}

function geometriesOf(
  { shape_type: type, points: pairs, description, mask }: LabelMeShape,
  size: Size,
): Geometry[] {
  const [fewest, most] = POINT_COUNTS[type];
  if (pairs.length < fewest || pairs.length > most) {
    throw invalidArgument(
      'points',
      `${fewest}${most > fewest ? ' or more' : ''} for a ${type}`,
      pairs.length,
    );
  }
  const points = pairs.map(([x, y]) => ({ x, y }));
  const outline = polygonFromEdges(pairs.flat());
  switch (type) {
    case 'rectangle':
      return [{ kind: 'box', box: boundsOf({ kind: 'polygon', points: outline }) }];
    case 'circle':
      return [{ kind: 'circle', center: outline[0], radius: distance(outline[0], outline[1]) }];
    case 'line':
    case 'linestrip':
      return [{ kind: 'line', points, ...widthIn(description) }];
    case 'point':
    case 'points':
      return points.map((point) => ({ kind: 'point', point }));
    case 'mask': {
      if (!mask) throw invalidArgument('mask', 'a PNG in base64', mask);
      const [left, top] = pairs[0].map(Math.trunc);
      return [{ kind: 'mask', rle: placedRle(decodeGrid(fromBase64(mask)), left, top, size) }];
    }
    default:
      return [{ kind: 'polygon', points: outline }];
  }
}

export const WIDTH_PATTERN = /\bwidth\s*[=:]\s*(\d+(?:[.,]\d+)?)/i;

function widthIn(description: string): { width?: number } {
  const text = WIDTH_PATTERN.exec(description)?.[1];
  return text
    ? { width: checkNumber('width', Number(text.replace(',', '.')), 0, labelLimits.coordinate) }
    : {};
}
