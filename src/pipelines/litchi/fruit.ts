import { toNdArray, type Grid } from '../../core/grid.js';
import type { Box, Point } from '../../core/types.js';
import { boxSize } from '../../geometry/box.js';
import { boxCenter } from '../../geometry/half-pixel.js';
import { add, distance, scale } from '../../geometry/vector.js';
import { closing } from '../../morphology/binary.js';
import { distanceTransform } from '../../morphology/distance-transform.js';
import type { SkeletonGraph } from '../../morphology/graph/types.js';
import { FRUIT } from './class-map.js';
import { tipOf } from './paths.js';

/** Fruit are large, so they are sought on a grid with at most this many cells along the photo. */
const CELLS = 200;
/** Only so many of the largest are kept. */
export const MOST_FRUIT = 500;
/** Two fruit lie at least this many of the larger's radii apart. */
const APART = 1.1;
// A disc within this many radii of a larger one is a partly hidden fruit, at least this share of its size.
const TOUCHING = 2.2;
const PARTLY_HIDDEN = 0.75;
/** A litchi's radius, in widths of its own stalk. */
const RADIUS_IN_STALKS = 6;
const GUESSED = 0.7;

/** One fruit as a disc, in the photo's pixels. */
export interface Fruit {
  center: Point;
  radius: number;
  /** From 0 to 1. */
  certainty: number;
}

/** The largest discs that fit into the fruit class, so that fruit which touch are told apart. */
export function fruitInMask(classMap: Grid, confidenceAt: (point: Point) => number): Fruit[] {
  const step = Math.ceil(Math.max(classMap.width, classMap.height, 1) / CELLS);
  const { data, shape } = distanceTransform(closing(toNdArray(fruitCells(classMap, step))));
  const peaks: Omit<Fruit, 'certainty'>[] = [];
  for (let at = 0, width = shape[1]; at < data.length; at++) {
    const depth = data[at];
    if (depth < 1.5 || depth === Infinity) continue;
    if (data[at - 1] > depth || data[at + 1] > depth || data[at - width] > depth || data[at + width] > depth)
      continue;
    const center = { x: (at % width) * step, y: Math.floor(at / width) * step };
    peaks.push({ center, radius: depth * step });
  }

  const fruit: Fruit[] = [];
  for (const { center, radius } of peaks.sort((a, b) => b.radius - a.radius)) {
    if (fruit.length === MOST_FRUIT) break;
    if (fruit.some((other) => distance(other.center, center) < APART * other.radius)) continue;
    const inFront = fruit.find((other) => distance(other.center, center) < TOUCHING * other.radius);
    fruit.push({
      center,
      radius: Math.max(radius, PARTLY_HIDDEN * (inFront?.radius ?? 0)),
      certainty: confidenceAt(center),
    });
  }
  return fruit;
}

export function fruitInBoxes(boxes: readonly Box[]): Fruit[] {
  return boxes.flatMap((box) => {
    const { width, height } = boxSize(box);
    return width * height > 0 ? { center: boxCenter(box), radius: (width + height) / 4, certainty: 1 } : [];
  });
}

/** With nothing known of the fruit, each twig that hangs down is taken to end in one. */
export function fruitBelowTips(graph: SkeletonGraph): Fruit[] {
  return graph.nodes.flatMap(({ point }, node) => {
    const tip = tipOf(graph, node);
    if (!tip || tip.heading.y < 0.5 || tip.length < 3 * tip.width) return [];
    const radius = RADIUS_IN_STALKS * tip.width;
    return { center: add(point, scale(tip.heading, radius)), radius, certainty: GUESSED };
  });
}

function fruitCells({ data, width, height }: Grid, step: number): Grid {
  const size = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
  const cells = new Uint8Array(size.width * size.height);
  for (let y = 0, at = 0; y < height; y += step) {
    for (let x = 0; x < width; x += step) cells[at++] = +(data[y * width + x] === FRUIT);
  }
  return { data: cells, ...size };
}
