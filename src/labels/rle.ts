import { checkList, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { byteGrid, toNdArray, type Grid } from '../core/grid.js';
import type { Box, Mask, MaskInput, Size } from '../core/types.js';
import type { Rle } from './types.js';

/** A mask's run lengths. Nonzero is foreground. */
export function encodeRle(mask: MaskInput): Rle {
  const grid = byteGrid('mask', mask);
  return placedRle(grid, 0, 0, grid);
}

/** The mask that run lengths spell. */
export function decodeRle(rle: Rle): Mask {
  const { width, height } = checkRle(rle);
  const grid = { data: new Uint8Array(width * height), width, height };
  paintRle(grid, 0, 0, rle, 1);
  return toNdArray(grid);
}

export function checkRle(rle: Rle): Rle {
  const { width, height } = checkSize('rle', rle);
  const counts = checkList('counts', rle.counts);
  const total = counts.reduce((sum, run) => sum + (Number.isInteger(run) && run >= 0 ? run : NaN), 0);
  if (total === width * height) return rle;
  throw invalidArgument('counts', `whole run lengths that add up to ${width}×${height} pixels`, total);
}

/** The run lengths of a photo that is empty but for `grid`, whose corner is at `left`, `top`. */
export function placedRle(grid: Grid, left: number, top: number, size: Size): Rle {
  const binary = { ...grid, data: grid.data.map(Math.sign) };
  const { width, height } = size;
  return rlesByValue(binary, left, top, size).get(1) ?? { width, height, counts: [width * height] };
}

/** As `placedRle`, for each nonzero value of a class map, in one pass. */
export function rlesByValue(grid: Grid, left = 0, top = 0, { width, height }: Size = grid): Map<number, Rle> {
  const runs: { counts: number[]; end: number }[] = [];
  const { data, width: stride } = grid;
  const bottom = Math.min(height, top + grid.height);
  for (let x = Math.max(0, left); x < Math.min(width, left + stride); x++) {
    for (let y = Math.max(0, top), at = (y - top) * stride + x - left; y < bottom;) {
      const value = data[at];
      const start = x * height + y;
      do at += stride;
      while (++y < bottom && data[at] === value);
      if (value === 0) continue;
      const run = (runs[value] ??= { counts: [], end: 0 });
      const gap = start - run.end;
      run.end = x * height + y;
      if (gap === 0 && start > 0) run.counts[run.counts.length - 1] += run.end - start;
      else run.counts.push(gap, run.end - start);
    }
  }
  const rles = new Map<number, Rle>();
  runs.forEach(({ counts, end }, value) => {
    if (end < width * height) counts.push(width * height - end);
    rles.set(value, { width, height, counts });
  });
  return rles;
}

/** Paints the foreground on a grid whose corner is at `left`, `top`. */
export function paintRle(grid: Grid, left: number, top: number, rle: Rle, value: number): void {
  const { data, width, height } = grid;
  visitColumns(rle, (x, from, to) => {
    if (x < left || x >= left + width) return;
    const end = Math.min(to - top, height);
    for (let y = Math.max(from - top, 0); y < end; y++) data[y * width + x - left] = value;
  });
}

/** The box round the foreground; it has no area if there is none. */
export function rleBounds(rle: Rle): Box {
  const box = { x1: rle.width, y1: rle.height, x2: 0, y2: 0 };
  visitColumns(rle, (x, from, to) => {
    box.x1 = Math.min(box.x1, x);
    box.x2 = x + 1;
    box.y1 = Math.min(box.y1, from);
    box.y2 = Math.max(box.y2, to);
  });
  return box.x2 > 0 ? box : { x1: 0, y1: 0, x2: 0, y2: 0 };
}

export function rleArea({ counts }: Rle): number {
  return counts.reduce((area, run, index) => area + (index % 2) * run, 0);
}

function visitColumns({ counts, height }: Rle, visit: (x: number, from: number, to: number) => void): void {
  for (let i = 1, end = 0; i < counts.length; i += 2) {
    let start = end + counts[i - 1];
    end = start + counts[i];
    while (start < end) {
      const x = Math.floor(start / height);
      const stop = Math.min(end, (x + 1) * height);
      visit(x, start - x * height, stop - x * height);
      start = stop;
    }
  }
}
