import { checkBox } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { byteGrid, type Grid } from '../core/grid.js';
import type { Box, MaskInput } from '../core/types.js';
import { boxSize, pixelBounds } from '../geometry/box.js';
import { maskRuns, type Runs } from '../morphology/runs.js';

/** A mask, where it lies, and how many pixels it has. */
export interface PlacedMask extends Grid {
  bounds: Box;
  runs: Runs;
  area: number;
}

/** Checks that an object's mask is cropped to the pixels that its box touches. */
export function placeMask(name: string, { box, mask }: { box: Box; mask: MaskInput }): PlacedMask {
  const bounds = pixelBounds(checkBox(`${name}.box`, box));
  const { width, height } = boxSize(bounds);
  const grid = byteGrid(`${name}.mask`, mask);
  if (grid.width !== width || grid.height !== height) {
    throw invalidArgument(
      `${name}.mask`,
      `shape [${height},${width}], the pixels that its box touches`,
      mask,
    );
  }
  const runs = maskRuns(mask);
  const placed = { data: grid.data, width, height, bounds, runs, area: 0 };
  placed.area = sharedPixels(placed, placed);
  return placed;
}

/** Walks along both masks' runs in each row that they share. */
export function sharedPixels(a: PlacedMask, b: PlacedMask): number {
  const { bounds: endsA, rows: rowsA } = a.runs;
  const { bounds: endsB, rows: rowsB } = b.runs;
  const shift = b.bounds.x1 - a.bounds.x1;
  const drop = b.bounds.y1 - a.bounds.y1;
  let count = 0;
  for (let y = Math.max(0, drop); y < a.height && y - drop < b.height; y++) {
    for (let i = rowsA[y], j = rowsB[y - drop]; i < rowsA[y + 1] && j < rowsB[y - drop + 1];) {
      const end = Math.min(endsA[2 * i + 1], endsB[2 * j + 1] + shift);
      count += Math.max(0, end - Math.max(endsA[2 * i], endsB[2 * j] + shift));
      if (end === endsA[2 * i + 1]) i++;
      else j++;
    }
  }
  return count;
}
