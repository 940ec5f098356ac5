import { toNdArray, type Grid } from '../../core/grid.js';
import type { Box, Point, Size } from '../../core/types.js';
import { pixelBounds } from '../../geometry/box.js';
import { boxAround } from '../../geometry/half-pixel.js';
import { add, scale } from '../../geometry/vector.js';
import { connectedComponents } from '../../morphology/regions/connected-components.js';
import { distanceTransform } from '../../morphology/distance-transform.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import { FRUIT } from './class-map.js';
import { tipsOf } from './tips.js';

/** Fruit are large, so a map with this many cells along its longer side is fine enough. */
const CELLS = 256;
/** A litchi's radius, in widths of its own stalk. */
const RADIUS_IN_STALKS = 6;

/** Fruit that touch each other, in the photo's pixels. */
export interface Bunch {
  box: Box;
  area: number;
  /** Of one fruit. */
  radius: number;
}

/** Where the fruit are. */
export interface FruitMap {
  bunches: Bunch[];
  /** The index of the bunch at a point, or -1. */
  bunchAt(point: Point): number;
  /** From 0 to 1: less where the fruit were not seen but guessed. */
  certainty: number;
}

export function fruitInMask({ data, width, height }: Grid): FruitMap {
  const { cells, step } = emptyCells({ width, height });
  for (let y = 0, at = 0; y < cells.height; y++) {
    const row = Math.min(y * step + (step >> 1), height - 1) * width;
    for (let x = 0; x < cells.width; x++) {
      cells.data[at++] = +(data[row + Math.min(x * step + (step >> 1), width - 1)] === FRUIT);
    }
  }
  return measure(cells, step);
}

export function fruitInBoxes(boxes: readonly Box[], photo: Size): FruitMap {
  const { cells, step } = emptyCells(photo);
  for (const box of boxes) {
    const { x1, y1, x2, y2 } = pixelBounds(scaleBox(box, 1 / step), cells);
    for (let y = y1; y < y2; y++) cells.data.fill(1, y * cells.width + x1, y * cells.width + x2);
  }
  return measure(cells, step);
}

/** With nothing known of the fruit, each twig that hangs down is taken to end in one. */
export function fruitBelowTips(graph: SkeletonGraph, photo: Size): FruitMap {
  const boxes = tipsOf(graph)
    .filter(({ heading, length, width }) => heading.y > 0.5 && length > 3 * width)
    .map(({ point, heading, width }) => {
      const radius = RADIUS_IN_STALKS * width;
      return boxAround(add(point, scale(heading, radius)), 2 * radius);
    });
  return { ...fruitInBoxes(boxes, photo), certainty: 0.7 };
}

function emptyCells(photo: Size): { cells: Grid; step: number } {
  const step = Math.ceil(Math.max(photo.width, photo.height, 1) / CELLS);
  const width = Math.ceil(photo.width / step);
  const height = Math.ceil(photo.height / step);
  return { cells: { data: new Uint8Array(width * height), width, height }, step };
}

function measure(cells: Grid, step: number): FruitMap {
  const { labels, components } = connectedComponents(toNdArray(cells));
  const depths = distanceTransform(toNdArray(cells), { border: 'background' }).data;
  const bunches = components.map(({ box, area }) => ({
    box: scaleBox(box, step),
    area: area * step ** 2,
    radius: 0,
  }));
  for (let i = 0; i < depths.length; i++) {
    if (depths[i] === 0) continue;
    const bunch = bunches[labels.data[i] - 1];
    bunch.radius = Math.max(bunch.radius, depths[i] * step);
  }
  const bunchAt = (point: Point): number => {
    const x = Math.floor(point.x / step);
    const y = Math.floor(point.y / step);
    return x < 0 || y < 0 || x >= cells.width || y >= cells.height
      ? -1
      : labels.data[y * cells.width + x] - 1;
  };
  return { bunches, bunchAt, certainty: 1 };
}

function scaleBox({ x1, y1, x2, y2 }: Box, factor: number): Box {
  return { x1: x1 * factor, y1: y1 * factor, x2: x2 * factor, y2: y2 * factor };
}
