import type { Size } from '../../core/types.js';
import { boxToArray } from '../../geometry/box-formats.js';
import { boxArea } from '../../geometry/box.js';
import { polygonArea } from '../../geometry/polygon-measures.js';
import { sum } from '../../metrics/statistics.js';
import { exportedObjects, keypointRows, namesIn } from '../exported-objects.js';
import type { Instance } from '../instances.js';
import { polygonToEdges } from '../outline.js';
import { paintCropped } from '../paint.js';
import { placedRle, rleArea } from '../rle.js';
import { round } from '../text.js';
import type { AnnotationSet } from '../types.js';
import { countsToString } from './rle-string.js';

/**
 * Annotations as the text of a COCO file. Polygons stay polygons, and other outlines become RLE. Annotation ids
 * begin at 1, since pycocotools takes a match with id 0 for no match.
 */
export function formatCoco(set: AnnotationSet): string {
  const { classes, keypoints } = namesIn(set);
  const categoryIds =
    set.categoryIds?.length === classes.length ? set.categoryIds : classes.map((_, i) => i + 1);
  const hasIds = new Set(set.photos.flatMap(({ id }) => id ?? [])).size === set.photos.length;
  const images = set.photos.map(({ image, width, height, id }, index) => ({
    id: hasIds ? id : index + 1,
    file_name: image,
    width,
    height,
  }));
  let id = 0;
  const annotations = set.photos.flatMap((photo, index) =>
    exportedObjects(photo).map((object) => ({
      id: ++id,
      image_id: images[index].id,
      category_id: categoryIds[classes.indexOf(object.label)],
      bbox: rounded(boxToArray(object.box, 'xywh')),
      ...segmentationOf(object, photo),
      iscrowd: object.crowd ? 1 : 0,
      score: object.score,
      ...(keypoints.length > 0 && {
        keypoints: rounded(keypointRows(object, keypoints).flat()),
        num_keypoints: object.keypoints.size,
      }),
    })),
  );
  const categories = classes.map((name, index) => ({
    id: categoryIds[index],
    name,
    ...(keypoints.length > 0 && { keypoints, skeleton: [] }),
  }));
  return `${JSON.stringify({ info: {}, licenses: [], images, categories, annotations })}\n`;
}

function segmentationOf(
  { outlines, box, area, crowd }: Instance,
  photo: Size,
): { segmentation: object; area: number } {
  // pycocotools takes a list of four numbers for a box.
  const polygons = outlines.flatMap((shape) =>
    shape.kind === 'polygon' && shape.points.length > 2 ? [shape.points] : [],
  );
  if (polygons.length === outlines.length) {
    const measured = polygons.length > 0 ? sum(polygons.map((points) => polygonArea(points))) : boxArea(box);
    const segmentation = polygons.map((points) => rounded(polygonToEdges(points).flat()));
    return { segmentation, area: area ?? round(measured) };
  }
  const painted = paintCropped(outlines, photo);
  const rle = placedRle(painted.grid, painted.box.x1, painted.box.y1, photo);
  const counts = crowd ? rle.counts : countsToString(rle.counts);
  return { segmentation: { size: [rle.height, rle.width], counts }, area: area ?? rleArea(rle) };
}

function rounded(values: number[]): number[] {
  return values.map((value) => round(value));
}
