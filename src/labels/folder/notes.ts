import { sum } from '../../metrics/statistics.js';
import { exportedObjects } from '../exported-objects.js';
import { instancesOf, isOutline } from '../instances.js';
import type { Shape } from '../types.js';
import type { LabelFormat, LabelSet } from './types.js';

const EXAMPLES = 5;

export function photoCount(count: number): string {
  return `${count} ${count === 1 ? 'photo' : 'photos'}`;
}

/** One line that counts things and names the first few, or none if there are none. */
export function listNote(what: string, names: readonly string[]): string[] {
  const more = names.length > EXAMPLES ? ', …' : '';
  return names.length === 0
    ? []
    : [`${what} (${names.length}): ${names.slice(0, EXAMPLES).join(', ')}${more}`];
}

/** What a user should be told of a folder's unpaired files. */
export function pairingNotes({ format, photosWithoutLabels, labelsWithoutPhotos }: LabelSet): string[] {
  return [
    ...listNote(
      `Photos without labels, ${format === 'yolo' ? 'taken to show no object' : 'left out'}`,
      photosWithoutLabels,
    ),
    ...listNote('Labels without photos', labelsWithoutPhotos),
  ];
}

/** What of a set a format cannot hold as it is, as one line for each kind of loss. */
export function conversionLosses({ photos }: LabelSet, format: LabelFormat): string[] {
  if (format === 'labelme') return [];
  const shapes = photos.flatMap((photo) => photo.shapes);
  const instances = photos.flatMap(instancesOf);
  const count = (test: (shape: Shape) => unknown): number => shapes.filter(test).length;
  const keypoints = sum(instances.map((instance) => instance.keypoints.size));
  const points = count(({ kind }) => kind === 'point');
  const isPose = format === 'yolo' && keypoints > 0;
  const losses = {
    'Lines without a width, left out': count((shape) => shape.kind === 'line' && !isOutline(shape)),
    'Points left out': format === 'voc' ? points : points - keypoints,
    'Outlines merged into class PNGs':
      format === 'voc' && count((shape) => isOutline(shape) && !shape.semantic),
    'Outlines left out, since poses have only boxes': isPose && count(isOutline),
    'Lines, circles and masks traced as polygons':
      format === 'yolo' && !isPose && count((shape) => isOutline(shape) && shape.kind !== 'polygon'),
    'Lines and circles painted as masks':
      format === 'coco' && count((shape) => isOutline(shape) && ['line', 'circle'].includes(shape.kind)),
    'Class regions left out, since their classes have objects':
      format !== 'voc' && instances.length - photos.flatMap(exportedObjects).length,
    'Crowds that lose their mark': format === 'yolo' && instances.filter(({ crowd }) => crowd).length,
    'Crowds marked as difficult': format === 'voc' && instances.filter(({ crowd }) => crowd).length,
    'Difficult objects that lose their mark':
      format !== 'voc' && instances.filter(({ difficult }) => difficult).length,
    'Scores left out': format === 'yolo' && instances.filter(({ score }) => score !== undefined).length,
  };
  return Object.entries(losses).flatMap(([what, number]) => (number ? [`${what}: ${number}`] : []));
}
