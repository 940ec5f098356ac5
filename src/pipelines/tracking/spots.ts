import Flatbush from 'flatbush';
import { checkNumber } from '../../core/checks.js';
import type { Box, Point, Size } from '../../core/types.js';
import { boxSize } from '../../geometry/box.js';
import { boxAround, boxCenter } from '../../geometry/half-pixel.js';
import type { Trackable } from './types.js';

/** A box by its middle, in pixels. */
export interface Spot extends Point, Size {
  /** Set for a cut, whose box is made up and has no edges to follow. */
  isPoint?: boolean;
}

/** Gives the indices of the spots nearest to a point, nearest first. */
export type SpotFinder = (point: Point, count: number, radius?: number) => number[];

/** A cut wanders along its stalk from frame to frame, so it stands for a square this many widths wide. */
const CUT_SIDE = 20;
/** A side that changes by more than this share has lost or gained a part: behind a leaf, say, or at the frame. */
const SAME_EXTENT = 0.12;
const EXTENT_GAIN = 0.15;
const HIDDEN_EXTENT_GAIN = 0.03;

export function boxOf(item: Trackable): Box {
  if (!item || 'box' in item || !item.point) return (item as { box: Box })?.box;
  return boxAround(item.point, CUT_SIDE * checkNumber('width', item.width, 0));
}

export function spotOf(box: Box): Spot {
  const { width, height } = boxSize(box);
  return { ...boxCenter(box), width: Math.max(width, 1), height: Math.max(height, 1) };
}

export function sizeOf({ width, height }: Spot): number {
  return Math.max(width, height);
}

export function moveSpot({ x, y, width, height }: Spot, shift: Point): Spot {
  return { x: x + shift.x, y: y + shift.y, width, height };
}

/** 0 for equal shapes, and 0.69 where one side has halved or doubled. */
export function shapeChange(a: Spot, b: Spot): number {
  if (b.isPoint) return 0;
  return Math.abs(Math.log(a.width / b.width)) + Math.abs(Math.log(a.height / b.height));
}

/** How far an object has moved. Where part of it is hidden its middle misleads, so only what sticks out counts. */
export function displacement(from: Spot, to: Spot): Point {
  const along = (shift: number, before: number, after: number) => {
    const growth = Math.abs(after - before);
    return to.isPoint || growth <= SAME_EXTENT * before
      ? shift
      : Math.sign(shift) * Math.max(Math.abs(shift) - growth / 2, 0);
  };
  return { x: along(to.x - from.x, from.width, to.width), y: along(to.y - from.y, from.height, to.height) };
}

/** An object's whole extent after a sighting, which may show only part of it. */
export function wholeSpot(expected: Spot, seen: Spot): Spot {
  const moved = moveSpot(expected, displacement(expected, seen));
  const blend = (middle: 'x' | 'y', side: 'width' | 'height') => {
    const growth = seen[side] / moved[side] - 1;
    const gain = growth > SAME_EXTENT ? 1 : growth < -SAME_EXTENT ? HIDDEN_EXTENT_GAIN : EXTENT_GAIN;
    return [middle, side].map((key) => moved[key] + gain * (seen[key] - moved[key]));
  };
  const [x, width] = blend('x', 'width');
  const [y, height] = blend('y', 'height');
  return { x, y, width, height };
}

export function indexSpots(spots: readonly Spot[]): SpotFinder {
  if (spots.length === 0) return () => [];
  const index = new Flatbush(spots.length);
  for (const { x, y } of spots) index.add(x, y);
  index.finish();
  return ({ x, y }, count, radius) => index.neighbors(x, y, count, radius);
}
