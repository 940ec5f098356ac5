import { invalidArgument } from '../../core/errors.js';
import type { Size } from '../../core/types.js';
import { boxFromArray } from '../../geometry/box-formats.js';
import { unnamedPoint } from '../names.js';
import { polygonFromEdges } from '../outline.js';
import { checkRle } from '../rle.js';
import type { Annotation, Geometry, Shape, Traits } from '../types.js';
import { countsFromString } from './rle-string.js';
import type { CocoEntry } from './schema.js';

export interface Category {
  name: string;
  keypoints: readonly string[];
}

/** Adds one COCO annotation to its photo, as a group of shapes. */
export function addEntry(photo: Annotation, entry: CocoEntry, category: Category): void {
  const { bbox, iscrowd, area, score } = entry;
  const group = (photo.shapes.at(-1)?.group ?? -1) + 1;
  const traits: Traits = {
    label: category.name,
    ...(iscrowd ? { crowd: true } : {}),
    ...(typeof area === 'number' && { area }),
    ...(typeof score === 'number' && { score }),
  };
  const geometries = outlinesOf(entry, photo);
  if (bbox.length > 0) geometries.unshift({ kind: 'box', box: boxFromArray(bbox, 'xywh') });
  if (geometries.length === 0 && entry.keypoints.length === 0) {
    throw invalidArgument('annotation', 'a bbox, a segmentation or keypoints', undefined);
  }
  for (const geometry of geometries) photo.shapes.push({ ...geometry, ...traits, group });
  for (const point of keypointShapes(entry.keypoints, 3, category.keypoints))
    photo.shapes.push({ ...point, group });
}

/** Points from x, y and perhaps visibility: 0 is not labelled, 1 is hidden. Without it, 0, 0 is not labelled. */
export function keypointShapes(values: readonly number[], stride: number, names: readonly string[]): Shape[] {
  if (values.length % stride) throw invalidArgument('keypoints', `${stride} numbers a point`, values.length);
  return Array.from({ length: values.length / stride }).flatMap((_, i): Shape[] => {
    const [x, y, visibility = x || y ? 2 : 0] = values.slice(i * stride, (i + 1) * stride);
    if (visibility === 0) return [];
    const label = names[i] ?? unnamedPoint(i);
    return [{ kind: 'point', point: { x, y }, label, ...(visibility === 1 && { hidden: true }) }];
  });
}

function outlinesOf({ segmentation }: CocoEntry, photo: Size): Geometry[] {
  if (Array.isArray(segmentation)) {
    return segmentation
      .filter((values) => values.length > 0)
      .map((values) => {
        if (values.length % 2) throw invalidArgument('segmentation', 'pairs of x and y', values);
        return { kind: 'polygon', points: polygonFromEdges(values) };
      });
  }
  const { size, counts } = segmentation;
  const [height, width] = size;
  if (height !== photo.height || width !== photo.width) {
    throw invalidArgument('segmentation.size', `the photo's, [${photo.height}, ${photo.width}]`, size);
  }
  const runs = typeof counts === 'string' ? countsFromString(counts) : counts;
  return [{ kind: 'mask', rle: checkRle({ width, height, counts: runs }) }];
}
