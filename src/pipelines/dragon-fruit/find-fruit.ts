import type { Pixels } from '../../core/pixels.js';
import { boxArea, clipBox } from '../../geometry/box.js';
import { boxCenter } from '../../geometry/half-pixel.js';
import { nms } from '../../postprocess/nms.js';
import type { Detector, RunOptions } from '../../runtime/stages.js';
import { classIdOf, wrongClasses } from '../stage-checks.js';
import { withoutStraddlers } from './straddlers.js';
import type { FruitBase } from './types.js';

/** A box with this share of it inside a better one is a part of that fruit, not a neighbour. */
const PART_OF_ANOTHER = 0.8;

/** A fruit as the detector sees it. */
export interface Found extends FruitBase {
  posture: 'side' | 'front';
}

/** The detector's fruit, each once. A detector with only one class sees every fruit from the side. */
export async function findFruit(photo: Pixels, detector: Detector, options: RunOptions): Promise<Found[]> {
  const frontId = classIdOf(detector, /^(front|df_f)$/i, 1);
  const sideId = detector.classes?.length === 1 && frontId < 0 ? 0 : classIdOf(detector, /^(side|df_s)$/i, 0);
  if (sideId < 0 && frontId < 0)
    throw wrongClasses('detector', detector, 'side and front, or only one class');

  const detections = nms(await detector(photo, options), { classAware: false })
    .map((detection) => ({ ...detection, box: clipBox(detection.box, photo) }))
    .filter(({ classId, box }) => (classId === sideId || classId === frontId) && boxArea(box) > 0);
  const whole = nms(detections, { classAware: false, metric: 'ios', iouThreshold: PART_OF_ANOTHER });
  return withoutStraddlers(whole).map(({ classId, score, box }) => ({
    posture: classId === sideId ? 'side' : 'front',
    score,
    box,
    center: boxCenter(box),
  }));
}
