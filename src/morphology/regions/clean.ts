import { checkNumber } from '../../core/checks.js';
import type { Mask, MaskInput } from '../../core/types.js';
import { invertRuns, maskRuns, paintRuns } from '../runs.js';
import {
  connectivityOf,
  labelRuns,
  objectsOf,
  type ConnectivityOptions,
  type LabelledRuns,
} from './label-runs.js';

/** Options of `fillHoles`. `connectivity` is that of the objects; the background has the other one. */
export interface FillHolesOptions extends ConnectivityOptions {
  /**
   * Holes of more pixels than this stay open.
   * @default no limit
   */
  maxArea?: number;
}

/** Options of `removeSmallObjects`. */
export interface SmallObjectOptions extends ConnectivityOptions {
  /** Objects of fewer pixels than this are removed. */
  minArea: number;
}

/** Fills the background that is cut off from the frame. */
export function fillHoles(mask: MaskInput, options: FillHolesOptions = {}): Mask {
  const connectivity = connectivityOf(options);
  const maxArea = options.maxArea === undefined ? Infinity : checkNumber('maxArea', options.maxArea, 0);
  const runs = maskRuns(mask);
  const gaps = labelRuns(invertRuns(runs), connectivity === 8 ? 4 : 8);
  const [areas, isOnFrame] = [areasOf(gaps), touchesFrame(gaps)];
  const { data } = paintRuns(runs, () => true);
  return paintRuns(gaps, (run) => !isOnFrame[gaps.objects[run]] && areas[gaps.objects[run]] <= maxArea, data);
}

/** Removes the objects of fewer than `minArea` pixels. */
export function removeSmallObjects(mask: MaskInput, options: SmallObjectOptions): Mask {
  const minArea = checkNumber('minArea', options?.minArea, 0);
  const runs = objectsOf(mask, options);
  const areas = areasOf(runs);
  return paintRuns(runs, (run) => areas[runs.objects[run]] >= minArea);
}

/** Keeps the object with the most pixels; of equal ones, the first in reading order. */
export function keepLargest(mask: MaskInput, options: ConnectivityOptions = {}): Mask {
  const runs = objectsOf(mask, options);
  const areas = areasOf(runs);
  let largest = 0;
  for (let object = 1; object < areas.length; object++) if (areas[object] > areas[largest]) largest = object;
  return paintRuns(runs, (run) => runs.objects[run] === largest);
}

/** Removes the objects that touch the frame, whose true size is unknown. */
export function clearBorder(mask: MaskInput, options: ConnectivityOptions = {}): Mask {
  const runs = objectsOf(mask, options);
  const isOnFrame = touchesFrame(runs);
  return paintRuns(runs, (run) => !isOnFrame[runs.objects[run]]);
}

function areasOf({ bounds, objects, count }: LabelledRuns): Int32Array {
  const areas = new Int32Array(count);
  for (let run = 0; run < objects.length; run++) areas[objects[run]] += bounds[2 * run + 1] - bounds[2 * run];
  return areas;
}

function touchesFrame({ bounds, rows, objects, count, width, height }: LabelledRuns): Uint8Array {
  const touches = new Uint8Array(count);
  for (let run = 0; run < objects.length; run++) {
    const isOnEndRow = run < rows[1] || run >= rows[height - 1];
    if (isOnEndRow || bounds[2 * run] === 0 || bounds[2 * run + 1] === width) touches[objects[run]] = 1;
  }
  return touches;
}
