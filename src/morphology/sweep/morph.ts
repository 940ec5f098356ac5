import { toNdArray } from '../../core/grid.js';
import type { Mask, MaskInput } from '../../core/types.js';
import { byteRows } from '../byte-rows.js';
import { planOf, type MorphologyOptions } from './kernel.js';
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
  const count = sweepPlanes(plan) + (less ? 1 : 0);
  const packed = lanes.pack(rows, plan.margin, count);
  const { words, planeLength } = packed;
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
  return toNdArray(lanes.unpack({ ...packed, origin: start + packed.origin }));
}
