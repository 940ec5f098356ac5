import type { Packed } from '../packed.js';
import type { Block, Plan } from './kernel.js';
import type { Lanes } from './lanes.js';
import { fillMargin } from './margin.js';

/** One erosion or dilation of the planes of a packed array. Planes are named by their first words. */
export interface Sweep {
  lanes: Lanes;
  plan: Plan;
  packed: Packed;
  isErosion: boolean;
  /** The plane with the input, which is used up, then `sweepPlanes(plan) - 1` spare ones. */
  planes: number[];
}

const MAX_OFFSETS = 4;

/** Taller blocks are first merged three rows at a time, in a plane of their own. */
const MAX_ROWS = 5;

export function sweepPlanes({ blocks }: Plan): number {
  return blocks.some(({ height }) => height > MAX_ROWS) ? 4 : 3;
}

/**
 * The input is widened to each of the kernel's blocks in turn, and the rows that the block covers are merged into
 * the result, so the passes grow with a kernel's side and not with its area. The result becomes the first plane.
 */
export function sweep(job: Sweep): void {
  const { lanes, plan, packed, isErosion, planes } = job;
  const { words, origin, height, stride, planeLength } = packed;
  const result = planes[2];
  let [source, spare] = planes;
  fillMargin(
    { ...packed, words: words.subarray(source, source + planeLength) },
    lanes.depth,
    plan,
    isErosion,
  );

  let offsets: number[] = [];
  let merged = 0;
  const flush = (): void => {
    if (offsets.length === merged) return;
    lanes.stack(
      { words, start: result + origin, end: result + origin + height * stride, isErosion },
      offsets,
    );
    [offsets, merged] = [[0], 1];
  };
  let [x, width] = [0, 1];
  for (const block of plan.blocks) {
    while (x !== block.x || width < block.width) {
      flush();
      const shift = block.x - x;
      const growth = Math.min(block.width - width, lanes.maxGrowth(width));
      const start = spare - Math.min((shift * lanes.depth) >> 5, 0);
      const end = spare + planeLength - 2 - Math.max(((shift + growth) * lanes.depth) >> 5, 0);
      lanes.widen({ words, start, end, isErosion }, source - spare, shift, growth);
      [source, spare, x, width] = [spare, source, block.x, width + growth];
    }
    for (const row of rowsOf(job, block, source)) {
      if (offsets.push(row - result) === MAX_OFFSETS) flush();
    }
    if (block.height > MAX_ROWS) flush();
  }
  flush();
  [planes[0], planes[2]] = [result, planes[0]];
}

/** Where the rows lie that cover a block when merged, as shifted planes. */
function rowsOf({ lanes, packed, isErosion, planes }: Sweep, { y, height }: Block, source: number): number[] {
  const { words, stride, planeLength } = packed;
  const start = planes[3];
  let tall = 1;
  for (; height > MAX_ROWS && 3 * tall < height; tall *= 3, source = start) {
    const offsets = [0, 1, 2].map((third) => source - start + third * tall * stride);
    lanes.stack({ words, start, end: start + planeLength - 2 * tall * stride, isErosion }, offsets);
  }
  const rows: number[] = [];
  for (let row = 0; row < height; row += tall)
    rows.push(source + (y + Math.min(row, height - tall)) * stride);
  return rows;
}
