import XmlBuilder from 'fast-xml-builder';
import { XMLParser, XMLValidator, type XMLMetaData } from 'fast-xml-parser';
import * as v from 'valibot';
import { checkOptions, checkSize } from '../../core/checks.js';
import type { Size } from '../../core/types.js';
import { boxFromArray } from '../../geometry/box-formats.js';
import { instancesOf } from '../instances.js';
import { coordinate, describeIssue } from '../json.js';
import type { PhotoParseOptions } from '../labelme/parse.js';
import { checkLabelLimit, decodeText, labelError, lineAt, located, UNNAMED } from '../text.js';
import type { Annotation, LabelText, Shape } from '../types.js';

const number = v.pipe(
  v.string(),
  v.regex(/^[-+]?[\d.]+(e[-+]?\d+)?$/i, ({ received }) => `expected a number, got ${received}`),
  v.transform(Number),
  coordinate,
);
const side = v.optional(v.union([v.literal(''), number]));

const objectSchema = v.object({
  name: v.string(),
  bndbox: v.object({ xmin: number, ymin: number, xmax: number, ymax: number }),
  difficult: v.optional(v.string(), '0'),
  score: v.optional(number),
});

const fileSchema = v.object({
  annotation: v.object({
    filename: v.optional(v.string(), ''),
    size: v.optional(v.object({ width: side, height: side }), {}),
    object: v.optional(v.array(v.unknown()), []),
  }),
});

/** Reads a PASCAL VOC XML file. Its boxes name their first and last pixels, counted from 1. */
export function parseVocXml(content: LabelText, options: PhotoParseOptions = {}): Annotation {
  const { file = UNNAMED, size } = checkOptions(options);
  // The parser's offsets are those of the text with its line ends made uniform.
  const text = decodeText(file, content).replace(/\r\n?/g, '\n');
  const { annotation } = located(file, () => 1, checked(fileSchema, parseXml(file, text)));
  const stated = {
    width: annotation.size.width || size?.width,
    height: annotation.size.height || size?.height,
  };
  return {
    image: annotation.filename.replaceAll('\\', '/'),
    ...located(
      file,
      () => lineAt(text, Math.max(0, text.indexOf('<size'))),
      () => checkSize('size', stated as Size, 1),
    ),
    shapes: annotation.object.map((object) => {
      const place = (object as Record<symbol, XMLMetaData>)[XMLParser.getMetaDataSymbol() as symbol];
      return toShape(
        located(file, () => lineAt(text, place?.startIndex ?? 0), checked(objectSchema, object)),
      );
    }),
  };
}

/** An annotation's boxes as the text of a PASCAL VOC XML file, rounded to whole pixels. */
export function formatVocXml(annotation: Annotation): string {
  const objects = instancesOf(annotation).filter(({ semantic }) => !semantic);
  const object = objects.map(({ label, box, difficult, crowd, score }) => {
    const [x1, y1, x2, y2] = [box.x1, box.y1, box.x2, box.y2].map(Math.round);
    const bndbox = { xmin: x1 + 1, ymin: y1 + 1, xmax: Math.max(x2, x1 + 1), ymax: Math.max(y2, y1 + 1) };
    return {
      name: label,
      pose: 'Unspecified',
      truncated: 0,
      difficult: difficult || crowd ? 1 : 0,
      score,
      bndbox,
    };
  });
  const { image: filename, width, height } = annotation;
  return new XmlBuilder({ format: true }).build({
    annotation: { filename, size: { width, height, depth: 3 }, object },
  });
}

function parseXml(file: string, text: string): unknown {
  checkLabelLimit(file, tagNestingOf(text), 'nesting');
  const start = Math.max(0, text.search(/\S/));
  const verdict = located(
    file,
    () => 1,
    () => XMLValidator.validate(text.slice(start)),
  );
  if (verdict !== true) {
    throw labelError(file, verdict.err.msg.slice(0, 200), lineAt(text, start) - 1 + verdict.err.line);
  }
  const parser = new XMLParser({
    parseTagValue: false,
    htmlEntities: true,
    captureMetaData: true,
    isArray: (name) => name === 'object',
  });
  return located(
    file,
    () => undefined,
    () => parser.parse(text),
  );
}

function tagNestingOf(text: string): number {
  let depth = 0;
  let deepest = 0;
  for (const [mark] of text.matchAll(/<[^!?]|\/>/g)) {
    depth += mark.includes('/') ? -1 : 1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

function checked<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
): () => v.InferOutput<Schema> {
  return () => {
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) return result.output;
    throw new Error(describeIssue(result.issues[0]));
  };
}

function toShape({ name, bndbox, difficult, score }: v.InferOutput<typeof objectSchema>): Shape {
  const [left, right] = [bndbox.xmin, bndbox.xmax].sort((a, b) => a - b);
  const [top, bottom] = [bndbox.ymin, bndbox.ymax].sort((a, b) => a - b);
  // Some tools count from 0; their boxes must not begin outside the photo.
  const edge = (first: number): number => (first >= 0 ? Math.max(0, first - 1) : first - 1);
  return {
    kind: 'box',
    box: boxFromArray([edge(left), edge(top), right, bottom], 'xyxy'),
    label: name,
    ...(/^(1|true)$/i.test(difficult) && { difficult: true }),
    ...(score !== undefined && { score }),
  };
}
