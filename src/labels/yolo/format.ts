import { checkChoice, checkList } from '../../core/checks.js';
import type { Grid } from '../../core/grid.js';
import type { Box, Point, Size } from '../../core/types.js';
import { boxToArray } from '../../geometry/box-formats.js';
import { clipBox } from '../../geometry/box.js';
import { distance } from '../../geometry/vector.js';
import { exportedObjects, keypointRows } from '../exported-objects.js';
import type { Instance } from '../instances.js';
import { boxPolygon, circlePolygon, polygonFromEdges, polygonToEdges, traceOutlines } from '../outline.js';
import { emptyGrid, paintCropped } from '../paint.js';
import { round } from '../text.js';
import type { Annotation } from '../types.js';
import type { YoloConfig } from './config.js';

/** Options of `formatYolo`. */
export interface YoloFormatOptions extends YoloConfig {
  classes: string[];
  /**
   * Whether every object is written as a polygon. YOLO's trainers take no mixture. Poses are always boxes.
   * @default false
   */
  polygons?: boolean;
}

/** An annotation as the text of a YOLO label file, clipped to the photo. */
export function formatYolo(annotation: Annotation, options: YoloFormatOptions): string {
  const classes = checkList('classes', options?.classes);
  const lines = exportedObjects(annotation).map((object) => {
    const id = classes.indexOf(checkChoice('label', object.label, classes));
    return `${[id, ...valuesOf(object, annotation, options).map((value) => round(value, 6))].join(' ')}\n`;
  });
  return lines.join('');
}

function valuesOf(object: Instance, photo: Size, { keypoints, polygons }: YoloFormatOptions): number[] {
  const fraction = (value: number, side: number): number => Math.min(Math.max(value / side, 0), 1);
  const relative = ([x, y, ...rest]: number[]): number[] => [
    fraction(x, photo.width),
    fraction(y, photo.height),
    ...rest,
  ];
  if (polygons && !keypoints) return polygonToEdges(onePolygon(object, photo)).flatMap(relative);
  const rows = keypoints
    ? keypointRows(object, keypoints.names).map((row) => row.slice(0, keypoints.values))
    : [];
  return [
    ...boxToArray(clipBox(object.box, photo), 'cxcywh', { relativeTo: photo }),
    ...rows.flatMap(relative),
  ];
}

/** YOLO has one ring an object, so parts and holes are joined to it by seams of no width. */
function onePolygon({ outlines, box }: Instance, photo: Size): Point[] {
  const rings = outlines.flatMap((shape) => {
    if (shape.kind === 'polygon') return [shape.points];
    if (shape.kind === 'circle') return [circlePolygon(shape.center, shape.radius)];
    return ringsRound(paintCropped([shape], photo));
  });
  const polygon = rings.length > 0 ? rings.reduce(join) : [];
  return polygon.length > 2 ? polygon : boxPolygon(box);
}

/** Contours run through pixel centres. Traced at twice the size, they enclose those centres instead. */
function ringsRound({ grid: { data, width, height }, box }: { grid: Grid; box: Box }): Point[][] {
  const doubled = emptyGrid({ width: 2 * width, height: 2 * height });
  for (let y = 0, at = 0; y < 2 * height; y++) {
    for (let x = 0; x < 2 * width; x++) doubled.data[at++] = data[(y >> 1) * width + (x >> 1)];
  }
  return traceOutlines(doubled).map(({ points }) =>
    polygonFromEdges(polygonToEdges(points).flatMap(([x, y]) => [box.x1 + x / 2, box.y1 + y / 2])),
  );
}

function join(ring: Point[], other: Point[]): Point[] {
  const nearest = (points: Point[], to: Point): number =>
    points.reduce((best, point, i) => (distance(point, to) < distance(points[best], to) ? i : best), 0);
  const from = nearest(ring, other[0]);
  const to = nearest(other, ring[from]);
  return [...ring.slice(0, from + 1), ...other.slice(to), ...other.slice(0, to + 1), ...ring.slice(from)];
}
