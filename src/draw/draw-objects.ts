import { checkList } from '../core/checks.js';
import { byteGrid } from '../core/grid.js';
import type { MaskInput, Size } from '../core/types.js';
import { rotatedBoxCorners } from '../geometry/rotated-box.js';
import type { DetectedObject } from '../postprocess/yolo/types.js';
import { caption, classPatches, colorOf, dot, line, patch, rectangle } from './marks.js';
import { overlay, type OverlayOptions } from './svg.js';

/** Options of `drawDetections`. */
export interface DrawDetectionsOptions extends OverlayOptions {
  /**
   * Names by class id.
   * @default the ids
   */
  classes?: readonly string[];
}

/** Keypoints that score less are taken for hidden. */
const VISIBLE = 0.5;

/** An SVG overlay of objects in a photo of `size` pixels: boxes, names and scores, with any masks and keypoints. */
export function drawDetections(
  objects: readonly DetectedObject[],
  size: Size,
  options: DrawDetectionsOptions = {},
): string {
  return overlay(size, options, (unit) =>
    checkList('objects', objects)
      .toReversed()
      .flatMap(({ box, score, classId, mask, keypoints = {}, rotatedBox }) => {
        const color = colorOf(classId);
        const corners = rotatedBox && rotatedBoxCorners(rotatedBox);
        const text = `${options.classes?.[classId] ?? classId} ${score.toFixed(2)}`;
        const visible = Object.values(keypoints).filter((point) => point.score >= VISIBLE);
        return [
          mask ? patch(mask, color, box) : '',
          corners ? line([...corners, corners[0]], color) : rectangle(box, color),
          ...visible.map((point) => dot(point, color, unit)),
          caption(text, { x: box.x1, y: box.y1 }, color, unit, size),
        ];
      }),
  );
}

/** An SVG overlay of a mask or class map, at its size, with a colour for each class but 0. */
export function drawMask(mask: MaskInput, options: OverlayOptions = {}): string {
  return overlay(byteGrid('mask', mask), options, () => classPatches(mask));
}
