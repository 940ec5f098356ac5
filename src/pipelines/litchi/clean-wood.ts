import { toNdArray, type Grid } from '../../core/grid.js';
import type { Mask } from '../../core/types.js';
import { inRange } from '../../image/in-range.js';
import { objectsOf, type LabelledRuns } from '../../morphology/regions/label-runs.js';
import { measureComponents } from '../../morphology/regions/measure-components.js';
import { BRANCH, FRUIT } from './class-map.js';

/** Wood with less area than a square of this share of the photo's longer side is a speck. */
const SPECK_SIDE = 0.02;

/** Erases the specks that dry leaves and glints leave in a class map, and returns the mask of the other wood. */
export function cleanWood(classMap: Grid): Mask {
  const { data, width, height } = classMap;
  const wood = inRange(toNdArray(classMap), [BRANCH], [BRANCH]);
  const pieces = objectsOf(wood, {});
  const leastArea = (SPECK_SIDE * Math.max(width, height)) ** 2;
  const isKept = measureComponents(pieces).map(({ area }) => area >= leastArea);
  // A scrap of wood on top of a fruit is its stalk, however little of it shows.
  forEachRun(pieces, (piece, start) => (isKept[piece] ||= data[start + width] === FRUIT));
  forEachRun(pieces, (piece, start, end) => {
    if (isKept[piece]) return;
    data.fill(0, start, end);
    wood.data.fill(0, start, end);
  });
  return wood;
}

function forEachRun(runs: LabelledRuns, visit: (piece: number, start: number, end: number) => unknown): void {
  const { bounds, rows, objects, width, height } = runs;
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      visit(objects[run], y * width + bounds[2 * run], y * width + bounds[2 * run + 1]);
    }
  }
}
