import { instancesOf, type Instance } from './instances.js';
import { unique } from './lists.js';
import type { Annotation, AnnotationSet } from './types.js';

/** What a format of objects writes. A class's pixels count as one object, unless that class has real ones. */
export function exportedObjects(annotation: Annotation): Instance[] {
  const instances = instancesOf(annotation);
  const hasObjects = new Set(instances.filter(({ semantic }) => !semantic).map(({ label }) => label));
  return instances.filter(({ semantic, label }) => !semantic || !hasObjects.has(label));
}

/** The set's classes and any others that its objects have, and the names of all keypoints. */
export function namesIn({ photos, classes }: AnnotationSet): { classes: string[]; keypoints: string[] } {
  const instances = photos.flatMap(instancesOf);
  const listed = new Set(classes);
  return {
    classes: [
      ...classes,
      ...unique(instances.map(({ label }) => label).filter((label) => !listed.has(label))),
    ],
    keypoints: unique(instances.flatMap(({ keypoints }) => [...keypoints.keys()])),
  };
}

/** x, y and visibility of each named keypoint, as COCO and YOLO list them. */
export function keypointRows({ keypoints }: Instance, names: readonly string[]): number[][] {
  return names.map((name) => {
    const point = keypoints.get(name);
    return point ? [point.x, point.y, point.hidden ? 1 : 2] : [0, 0, 0];
  });
}
