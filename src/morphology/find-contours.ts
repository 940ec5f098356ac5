import ndarray, { type NdArray } from 'ndarray';
import { checkLimit } from '../core/limits.js';
import type { MaskInput } from '../core/types.js';
import { maskRuns, type Runs } from './runs.js';

/** One closed border of a mask. */
export interface Contour {
  /**
   * `[n, 2]`: x and y of every foreground pixel along the border. As seen on screen, outer borders run
   * anticlockwise and those of holes clockwise.
   */
  points: NdArray<Int32Array>;
  /** Whether it runs round a hole, and not round an object. */
  isHole: boolean;
  /** The index of the contour that directly encloses it, or -1. */
  parent: number;
}

/**
 * Every border of a mask's 8-connected objects and of their holes, with the full hierarchy. Contours come in
 * reading order, so a parent is before its children.
 *
 * The points are those of Suzuki and Abe (1985), "Topological structural analysis of digitized binary images by
 * border following", as in OpenCV's `findContours` with `RETR_TREE` and `CHAIN_APPROX_NONE`. They are found by
 * linking the ends of runs, so the inside of an object costs nothing.
 */
export function findContours(mask: MaskInput): Contour[] {
  return contoursOf(maskRuns(mask));
}

export function contoursOf(runs: Runs): Contour[] {
  const { bounds, rows, height } = runs;
  const { next, perimeter } = linkSides(runs);
  checkLimit('mask', perimeter >> 2, 'points');
  const walk = { bounds, next, owners: new Int32Array(bounds.length), points: new Int32Array(2 * perimeter) };
  const contours: Contour[] = [];
  for (let y = 0, used = 0; y < height; y++) {
    for (let side = 2 * rows[y]; side < 2 * rows[y + 1]; side++) {
      if (next[side] === FOLLOWED) continue;
      checkLimit('mask', contours.length + 1, 'regions');
      const isHole = (side & 1) === 1;
      // The border to the left either encloses this one or, if it is of the same kind, is its sibling.
      const left = side > 2 * rows[y] ? walk.owners[side - 1] : -1;
      const parent = left >= 0 && contours[left].isHole === isHole ? contours[left].parent : left;
      const end = follow(walk, side, y, contours.length, used);
      contours.push({
        points: ndarray(walk.points.subarray(used, end), [(end - used) >> 1, 2]),
        isHole,
        parent,
      });
      used = end;
    }
  }
  return contours;
}

const FOLLOWED = -1;

/** Sides are indices into `bounds`. A border goes down left sides (even) and up right sides (odd). */
interface Walk {
  bounds: Int32Array;
  /** The side that the border reaches next. */
  next: Int32Array;
  /** The contour that a followed side is part of. */
  owners: Int32Array;
  /** x and y of all contours' points. */
  points: Int32Array;
}

/** Between two rows, the sides of both pair off from left to right, each pair joined by a level stretch. */
function linkSides({ bounds, rows, height }: Runs): { next: Int32Array; perimeter: number } {
  const next = new Int32Array(bounds.length);
  let perimeter = bounds.length;
  for (let y = 0; y <= height; y++) {
    const aboveEnd = 2 * rows[y];
    const belowEnd = 2 * rows[Math.min(y + 1, height)];
    let above = 2 * rows[Math.max(y - 1, 0)];
    let below = aboveEnd;
    let waiting = -1;
    while (above < aboveEnd || below < belowEnd) {
      // At equal x a left side goes first, which joins pixels that touch at a corner.
      const isAbove =
        below === belowEnd || (above < aboveEnd && bounds[above] + (above & 1) <= bounds[below]);
      const side = isAbove ? above++ : below++;
      if (waiting < 0) {
        waiting = side;
        continue;
      }
      if (isAbove === ((side & 1) === 0)) next[side] = waiting;
      else next[waiting] = side;
      perimeter += bounds[side] - bounds[waiting];
      waiting = -1;
    }
  }
  return { next, perimeter };
}

/** Writes the pixels inside the border through side `first` from `start` on, and returns where they end. */
function follow(
  { bounds, next, owners, points }: Walk,
  first: number,
  y: number,
  id: number,
  start: number,
): number {
  let end = start;
  let side = first;
  // Whether the level stretch before this side ended on the side's own pixel.
  let isWritten = false;
  do {
    const isRight = side & 1;
    const following = next[side];
    const from = bounds[side];
    const to = bounds[following];
    next[side] = FOLLOWED;
    owners[side] = id;
    if (!isWritten) {
      points[end++] = from - isRight;
      points[end++] = y;
    }
    // The stretch lies on top of row `line`. Going right it has foreground above it; going left, below.
    const line = y + 1 - isRight;
    for (let x = from + 1 - isRight; x < to; x++) {
      points[end++] = x;
      points[end++] = line - 1;
    }
    for (let x = from - 1 - isRight; x >= to; x--) {
      points[end++] = x;
      points[end++] = line;
    }
    isWritten = following & 1 ? to > from : to < from;
    y = line - (following & 1);
    side = following;
  } while (side !== first);
  return isWritten && end > start + 2 ? end - 2 : end;
}
