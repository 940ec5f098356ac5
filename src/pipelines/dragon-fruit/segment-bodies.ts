import { toNdArray, type Grid } from '../../core/grid.js';
import { imagePixels, type Pixels } from '../../core/pixels.js';
import type { Box, Ellipse, Mask, Point } from '../../core/types.js';
import { fitMaskEllipse } from '../../ellipse/fit-mask-ellipse.js';
import { boxSize, pixelBounds, shiftBox } from '../../geometry/box.js';
import { boxAround } from '../../geometry/half-pixel.js';
import { add } from '../../geometry/vector.js';
import { copyRegion, cropPixels } from '../../image/crop.js';
import { LETTERBOX_FILL } from '../../image/letterbox.js';
import { threshold } from '../../image/threshold.js';
import type { RunOptions, Segmentation, Segmenter } from '../../runtime/stages.js';
import { checkAnswers, checkedMask } from '../stage-checks.js';
import type { Found } from './find-fruit.js';
import type { Ends, FruitBase } from './types.js';

/** The segmenter overrules the detector only when it is this sure, since a dim, distant fruit leaves it in doubt. */
const SURE = 0.9;

/** A fruit after segmentation, in the photo's pixels. */
export interface Body {
  found: Found;
  mask: Mask;
  /** The ellipse, or why there is none. */
  ellipse: Ellipse | string;
  keypoints?: Ends;
}

/** Segments all the fruit in one batch, and fits each one's ellipse. Those of the class `decoy` are left out. */
export async function segmentBodies(
  photo: Pixels,
  fruit: readonly Found[],
  segmenter: Segmenter,
  decoy: number,
  options: RunOptions,
): Promise<Body[]> {
  if (fruit.length === 0) return [];
  const { cropScale } = segmenter;
  const regions = fruit.map((found) => pixelBounds(cropScale ? squareOn(found, cropScale) : found.box));
  // Beyond the photo's edge, training fills a crop with the same grey.
  const crops = regions.map((region) => cropPixels(photo, region, LETTERBOX_FILL));
  const segmentations = checkAnswers('segmenter', await segmenter(crops, options), crops.length);
  return fruit.flatMap((found, i) => {
    const mask = checkedMask(segmentations[i], boxSize(regions[i]));
    const middle = { x: mask.width >> 1, y: mask.height >> 1 };
    const { confidenceAt = () => 1 } = segmentations[i];
    const isDecoy = mask.data[middle.y * mask.width + middle.x] === decoy && confidenceAt(middle) >= SURE;
    return isDecoy ? [] : measureBody(found, regions[i], mask, segmentations[i]);
  });
}

/** A square with `factor` times the fruit's longer side, on the fruit's centre or on another point. */
export function squareOn(fruit: FruitBase, factor: number, center: Point = fruit.center): Box {
  const { width, height } = boxSize(fruit.box);
  return boxAround(center, factor * Math.max(width, height));
}

function measureBody(found: Found, region: Box, classMap: Grid, segmentation: Segmentation): Body {
  const origin = { x: region.x1, y: region.y1 };
  const body = toNdArray(classMap);
  const fit = fitMaskEllipse(body, { frame: 'outline' });
  const inBox = shiftBox(pixelBounds(found.box), -origin.x, -origin.y);
  const { head, root } = segmentation.keypoints ?? {};
  return {
    found,
    mask: threshold(toNdArray(copyRegion(imagePixels('mask', body), inBox, 0)), 0),
    ellipse: fit.ok ? { ...fit.ellipse, center: add(fit.ellipse.center, origin) } : fit.reason,
    keypoints: head && root && { head: add(head, origin), root: add(root, origin) },
  };
}
