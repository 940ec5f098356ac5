import { encode } from 'fast-png';
import type { Size } from '../../core/types.js';
import { boxToArray } from '../../geometry/box-formats.js';
import { add } from '../../geometry/vector.js';
import { toBase64 } from '../base64.js';
import { checkAnnotation, enclosingBoxes, isOutline } from '../instances.js';
import { groupBy } from '../lists.js';
import { boundsOf, enclose, polygonToEdges } from '../outline.js';
import { paintCropped } from '../paint.js';
import { rleArea } from '../rle.js';
import { round } from '../text.js';
import type { Annotation, Shape } from '../types.js';
import { WIDTH_PATTERN } from './parse.js';

/**
 * An annotation as the text of a LabelMe file. A box within a pixel of its object's outline is left out, since
 * it would go stale when the outline is corrected.
 */
export function formatLabelMe(annotation: Annotation): string {
  const { image, width, height, shapes } = checkAnnotation(annotation);
  const implied = impliedBoxes(shapes);
  const kept = shapes.filter(
    (shape) => !implied.has(shape) && (shape.kind !== 'mask' || rleArea(shape.rle) > 0),
  );
  const document = {
    version: '5.5.0',
    flags: {},
    shapes: kept.map((shape) => toLabelMe(shape, annotation)),
    imagePath: image,
    imageData: null,
    imageHeight: height,
    imageWidth: width,
  };
  return `${JSON.stringify(document, null, 2)}\n`;
}

function impliedBoxes(shapes: Shape[]): Set<Shape> {
  const outlines = groupBy(shapes.filter(isOutline), ({ group }) => group);
  const isImplied = (shape: Shape): boolean => {
    const own = (outlines.get(shape.group) ?? []).filter(({ label }) => label === shape.label);
    const edges = boxToArray(enclose(own.map(boundsOf)), 'xyxy');
    return boxToArray(boundsOf(shape), 'xyxy').every((edge, i) => Math.abs(edge - edges[i]) <= 1);
  };
  return new Set([...enclosingBoxes(shapes)].filter(isImplied));
}

function toLabelMe(shape: Shape, photo: Size): object {
  const { label, group = null, score, crowd, difficult, semantic } = shape;
  const { type, points, mask = null } = geometryOf(shape, photo);
  const hidden = shape.kind === 'point' && shape.hidden;
  const flags = Object.entries({ crowd, difficult, semantic, hidden }).filter(([, isSet]) => isSet);
  return {
    label,
    points: points.map((pair) => pair.map((value) => round(value))),
    group_id: group,
    description: descriptionOf(shape),
    shape_type: type,
    flags: Object.fromEntries(flags),
    mask,
    score,
  };
}

function descriptionOf(shape: Shape): string {
  const { description = '' } = shape;
  if (shape.kind !== 'line' || shape.width === undefined) return description;
  const width = `width=${round(shape.width, 1)}`;
  return WIDTH_PATTERN.test(description)
    ? description.replace(WIDTH_PATTERN, width)
    : `${width} ${description}`.trim();
}

function geometryOf(shape: Shape, photo: Size): { type: string; points: number[][]; mask?: string } {
  switch (shape.kind) {
    case 'box': {
      const edges = boxToArray(shape.box, 'xyxy');
      return { type: 'rectangle', points: [edges.slice(0, 2), edges.slice(2)] };
    }
    case 'polygon':
      return { type: 'polygon', points: polygonToEdges(shape.points) };
    case 'circle':
      return {
        type: 'circle',
        points: polygonToEdges([shape.center, add(shape.center, { x: shape.radius, y: 0 })]),
      };
    case 'line':
      return {
        type: shape.points.length === 2 && shape.width === undefined ? 'line' : 'linestrip',
        points: shape.points.map(({ x, y }) => [x, y]),
      };
    case 'point':
      return { type: 'point', points: [[shape.point.x, shape.point.y]] };
    case 'mask': {
      // Its two points are its first and its last pixel.
      const { grid, box } = paintCropped([shape], photo);
      const png = encode({ ...grid, data: grid.data.map((value) => 255 * value), channels: 1 });
      return {
        type: 'mask',
        points: [
          [box.x1, box.y1],
          [box.x2 - 1, box.y2 - 1],
        ],
        mask: toBase64(png),
      };
    }
  }
}
