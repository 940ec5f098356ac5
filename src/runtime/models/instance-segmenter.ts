import { checkInteger, checkList } from '../../core/checks.js';
import { toNdArray } from '../../core/grid.js';
import { imagePixels } from '../../core/pixels.js';
import type { ImageInput, Point, Size } from '../../core/types.js';
import { pixelBounds } from '../../geometry/box.js';
import type { DetectedObject } from '../../postprocess/yolo/types.js';
import type { Detector, RunOptions, Segmentation, Segmenter } from '../stages.js';
import type { ModelInfo } from './run-model.js';

/** A segmenter from a detector that gives masks. */
export function instanceSegmenter(detector: Detector & ModelInfo): Segmenter & ModelInfo {
  const segment = async (crops: readonly ImageInput[], options?: RunOptions) => {
    const results: Segmentation[] = [];
    for (const crop of checkList('images', crops)) {
      results.push(paintInstances(await detector(crop, options), imagePixels('image', crop)));
    }
    return results;
  };
  return Object.assign(segment, detector, {
    classes: detector.classes && ['background', ...detector.classes],
  });
}

/** Where instances overlap, the better one shows. */
function paintInstances(objects: readonly DetectedObject[], { width, height }: Size): Segmentation {
  const data = new Uint8Array(width * height);
  for (const { box, mask, classId } of objects.toReversed()) {
    const { x1, y1, x2, y2 } = pixelBounds(box);
    checkInteger('classId', classId, 0, 254);
    for (let y = y1, from = 0; y < y2; y++) {
      for (let x = x1; x < x2; x++) if (mask?.data[from++]) data[y * width + x] = classId + 1;
    }
  }
  const confidenceAt = (point: Point) => objects.find((object) => covers(object, point))?.score ?? 1;
  return { mask: toNdArray({ data, width, height }), confidenceAt };
}

function covers({ box, mask }: DetectedObject, point: Point): boolean {
  const { x1, y1, x2, y2 } = pixelBounds(box);
  const x = Math.round(point.x);
  const y = Math.round(point.y);
  return x >= x1 && x < x2 && y >= y1 && y < y2 && mask?.get(y - y1, x - x1) === 1;
}
