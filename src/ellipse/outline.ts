import type { Size } from '../core/types.js';
import type { Ring } from '../geometry/ring.js';
import type { Contour } from '../morphology/find-contours.js';

/** How far the boundary lies from the pixel at index `inside` towards its neighbour `outside`, from 0 to 1. */
export type Crossing = (inside: number, outside: number) => number;

/** The eight neighbours, anticlockwise on screen from the right. The even ones share a side. */
const STEP_X = [1, 1, 0, -1, -1, -1, 0, 1];
const STEP_Y = [0, -1, -1, -1, 0, 1, 1, 1];
/** The neighbour at dx, dy is number `NEIGHBOR[3 dy + dx + 4]`. A lone pixel is its own neighbour. */
const NEIGHBOR = [3, 2, 1, 4, 7, 0, 5, 6, 7];

/**
 * The boundary that a contour's pixels stand for: one point on each side that they share with the background,
 * halfway unless `crossing` says otherwise. The pixels' own centres lie inside it, and would shrink a fit.
 */
export function outlineOf(
  contour: Contour,
  { width, height }: Size,
  isCut: boolean,
  crossing?: Crossing,
): Ring {
  const { data, offset, shape } = contour.points;
  const end = offset + 2 * shape[0];
  // Each step passes at most two sides, and a lone pixel has four.
  const outline = new Float64Array(4 * shape[0] + 8);
  let length = 0;
  for (let at = offset, before = end - 2; at < end; before = at, at += 2) {
    const x = data[at];
    const y = data[at + 1];
    const after = at + 2 < end ? at + 2 : offset;
    const from = NEIGHBOR[3 * (data[before + 1] - y) + data[before] - x + 4];
    const to = NEIGHBOR[3 * (data[after + 1] - y) + data[after] - x + 4];
    // All neighbours between the one that the border came from and the one that it goes to are background.
    for (let turn = (from + 2) & ~1; turn < (to > from ? to : to + 8); turn += 2) {
      const side = turn & 7;
      const nextX = x + STEP_X[side];
      const nextY = y + STEP_Y[side];
      const isBeyond = nextX < 0 || nextY < 0 || nextX === width || nextY === height;
      if (isBeyond && isCut) continue;
      const reach = crossing && !isBeyond ? crossing(y * width + x, nextY * width + nextX) : 0.5;
      outline[length++] = x + reach * STEP_X[side];
      outline[length++] = y + reach * STEP_Y[side];
    }
  }
  return outline.subarray(0, length);
}
