import { invalidArgument } from '../core/errors.js';
import { byteGrid, type Grid } from '../core/grid.js';
import type { MaskInput } from '../core/types.js';

/** Checks a predicted mask and its truth, which must be of one size. */
export function maskPair(predicted: MaskInput, truth: MaskInput): [predicted: Grid, truth: Grid] {
  const pair: [Grid, Grid] = [byteGrid('predicted', predicted), byteGrid('truth', truth)];
  const { width, height } = pair[1];
  if (pair[0].width === width && pair[0].height === height) return pair;
  throw invalidArgument('predicted', `the shape of truth, [${height},${width}]`, predicted);
}

/** How many pixels are foreground in the first mask, and how many of those in the second too. */
export function countOverlap(first: Uint8Array, second: Uint8Array): [inFirst: number, inBoth: number] {
  let inFirst = 0;
  let inBoth = 0;
  for (let i = 0; i < first.length; i++) {
    if (first[i] === 0) continue;
    inFirst++;
    if (second[i] !== 0) inBoth++;
  }
  return [inFirst, inBoth];
}
