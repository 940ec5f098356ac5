// The marks that overlays are made of. `unit` is the width of a line, in the photo's pixels.
import { byteGrid, toNdArray, type Grid } from '../core/grid.js';
import { flatPoints } from '../core/points.js';
import type { Box, Ellipse, MaskInput, Point, PointsInput, Size } from '../core/types.js';
import { boxSize } from '../geometry/box.js';
import { edgeToCenter } from '../geometry/half-pixel.js';
import { simplifyPolygon } from '../geometry/simplify-polygon.js';
import { add, scale } from '../geometry/vector.js';
import { findContours } from '../morphology/find-contours.js';
import { element, escapeXml, round } from './svg.js';

/** Colours that stand out from leaves, wood and red fruit. */
const PALETTE = ['#00e5ff', '#ffea00', '#ff4fd8', '#ff9100', '#7c8cff', '#76ff03', '#ffffff', '#ff5252'];
const FONT_SIZE = 6;
/** The mean width of a letter, as a share of the font's size. */
const LETTER_WIDTH = 0.62;

export function colorOf(index: number): string {
  return PALETTE[index % PALETTE.length];
}

export function rectangle(box: Box, stroke: string): string {
  return element('rect', { ...boxSize(box), x: edgeToCenter(box.x1), y: edgeToCenter(box.y1), stroke });
}

export function ellipse({ center, semiMajor, semiMinor, angle }: Ellipse, stroke: string): string {
  const transform = `translate(${round(center.x)} ${round(center.y)}) rotate(${round((angle * 180) / Math.PI)})`;
  return element('ellipse', { rx: semiMajor, ry: semiMinor, transform, stroke });
}

export function dot({ x, y }: Point, fill: string, unit: number): string {
  return element('circle', { cx: x, cy: y, r: 2.2 * unit, fill, stroke: '#000', 'stroke-width': unit / 2 });
}

export function line(points: PointsInput, stroke: string, width?: number): string {
  return element('path', { d: pathData(points), stroke, 'stroke-width': width });
}

/** An arrow of `length` pixels along a unit vector. */
export function arrow(from: Point, direction: Point, length: number, stroke: string, unit: number): string {
  const tip = add(from, scale(direction, length));
  const back = add(tip, scale(direction, -3 * unit));
  const side = scale({ x: -direction.y, y: direction.x }, 2 * unit);
  return line([from, tip, add(back, side), tip, add(back, scale(side, -1))], stroke);
}

/** A caption above a point, moved as far as needed to stay in the photo. */
export function caption(text: string, at: Point, fill: string, unit: number, photo: Size): string {
  const size = FONT_SIZE * unit;
  const x = Math.max(Math.min(at.x, photo.width - LETTER_WIDTH * size * text.length), 0);
  const place = { x, y: Math.max(at.y - 1.5 * unit, size), 'font-size': size };
  const content = escapeXml(text);
  return (
    element('text', { ...place, stroke: '#000' }, content) + element('text', { ...place, fill }, content)
  );
}

/** A see-through patch over a mask's foreground. With `box`, the mask is cropped to it. */
export function patch(mask: MaskInput, color: string, box?: Box, opacity = 0.35): string {
  const outlines = findContours(mask).map(
    ({ points }) => `${pathData(simplifyPolygon(points, { tolerance: 0.75 }))}z`,
  );
  // Contours run through the centres of border pixels; the stroke covers their outer halves.
  return element('path', {
    d: outlines.join(''),
    transform: box && `translate(${Math.floor(box.x1)} ${Math.floor(box.y1)})`,
    fill: color,
    'fill-rule': 'evenodd',
    stroke: color,
    'stroke-width': 1,
    opacity,
  });
}

/** A patch for each class of a class map but the background. */
export function classPatches(mask: MaskInput): string[] {
  const grid = byteGrid('mask', mask);
  const plane = { ...grid, data: new Uint8Array(grid.data.length) };
  const patches: string[] = [];
  for (let classId = 1; classId < 256;) {
    const next = selectClass(grid, classId, plane.data);
    patches.push(patch(toNdArray(plane), colorOf(classId - 1), undefined, 0.5));
    classId = next;
  }
  return patches;
}

/** Marks one class in `plane`, and returns the next class that occurs, or 256. */
function selectClass({ data }: Grid, classId: number, plane: Uint8Array): number {
  let next = 256;
  for (let i = 0; i < data.length; i++) {
    const value = data[i];
    plane[i] = value === classId ? 1 : 0;
    if (value > classId && value < next) next = value;
  }
  return next;
}

function pathData(points: PointsInput): string {
  return `M${Array.from(flatPoints('points', points), round).join(' ')}`;
}
