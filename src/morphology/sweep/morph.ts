import { toNdArray } from '../../core/grid.js';
import type { Mask, MaskInput } from '../../core/types.js';
import { byteRows } from '../byte-rows.js';
import type { Packed } from '../packed.js';
import { planOf, type MorphologyOptions, type Plan } from './kernel.js';
import type { Lanes } from './lanes.js';
import { sweep, sweepPlanes } from './sweep.js';

type Step = 'erode' | 'dilate';

/** Applies `steps` to the input. With `less`, it takes away what those steps make of the same input. */
export function morph(
  lanes: Lanes,
  input: MaskInput,
  options: MorphologyOptions,
  steps: Step[],
  less?: Step[],
): Mask {
  const rows = byteRows(lanes.name, input);
  const plan = planOf(options);
  if (rows.width * rows.height === 0) return toNdArray({ ...rows, data: new Uint8Array(0) });
  const packed = lanes.pack(rows, plan.margin, sweepPlanes(plan) + (less ? 1 : 0));
  return toNdArray(lanes.unpack(morphPacked(lanes, packed, plan, steps, less)));
}

/** As {@link morph}, on pixels that are packed with the plan's margin and planes. It uses them up. */
export function morphPacked(lanes: Lanes, packed: Packed, plan: Plan, steps: Step[], less?: Step[]): Packed {
  const { words, planeLength } = packed;
  const count = words.length / planeLength;
  const planes: number[] = [];
  while (planes.length < count) planes.push(planes.length * planeLength);
  const apply = (step: Step): void => {
    for (let i = 0; i < plan.iterations; i++)
      sweep({ lanes, plan, packed, isErosion: step === 'erode', planes });
  };

  if (less) {
    words.copyWithin(planes[count - 1], 0, planeLength);
    less.forEach(apply);
    [planes[0], planes[count - 1]] = [planes[count - 1], planes[0]];
  }
  steps.forEach(apply);
  const [start] = planes;
  if (less)
    lanes.subtract({ words, start, end: start + planeLength, isErosion: false }, planes[count - 1] - start);
  return { ...packed, words: words.subarray(start, start + planeLength) };
}
