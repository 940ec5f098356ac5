import type { Grid } from '../core/grid.js';
import { flatPoints } from '../core/points.js';
import type { Box, Point, Size } from '../core/types.js';
import { boxSize, pixelBounds } from '../geometry/box.js';
import { fillPolygon } from '../geometry/polygon-to-mask.js';
import { add, normalize, scale, subtract } from '../geometry/vector.js';
import { boundsOf, boxPolygon, enclose } from './outline.js';
import { paintRle } from './rle.js';
import type { Geometry } from './types.js';

/** As LabelMe paints them, in pixels. */
const LINE_WIDTH = 10;
const POINT_RADIUS = 5;
const ORIGIN: Point = { x: 0, y: 0 };

/** Sets the pixels whose centres a shape covers, on a grid whose first pixel is at `origin`. */
export function paintShape(grid: Grid, shape: Geometry, value: number, origin = ORIGIN): void {
  const polygon = (points: Point[]): void => {
    const shifted = points.map((point) => subtract(point, origin));
    fillPolygon(grid, [flatPoints('points', shifted)], value);
  };
  const disc = (center: Point, radius: number): void =>
    fillDisc(grid, subtract(center, origin), radius, value);
  switch (shape.kind) {
    case 'box':
      return polygon(boxPolygon(shape.box));
    case 'polygon':
      return polygon(shape.points);
    case 'circle':
      return disc(shape.center, shape.radius);
    case 'point':
      return disc(shape.point, POINT_RADIUS);
    case 'mask':
      return paintRle(grid, origin.x, origin.y, shape.rle, value);
    case 'line': {
      // Moved by a hair, so that a level line of even width does not cover the rows on both its edges.
      const radius = (shape.width ?? LINE_WIDTH) / 2;
      const points = shape.points.map((point) => add(point, { x: 1e-6, y: 1e-6 }));
      points.forEach((to, i) => {
        disc(to, radius);
        if (i > 0) polygon(band(points[i - 1], to, radius));
      });
    }
  }
}

/** The union of shapes, cropped to the pixels of the photo that they touch. */
export function paintCropped(shapes: readonly Geometry[], photo: Size): { grid: Grid; box: Box } {
  const box = pixelBounds(enclose(shapes.map(boundsOf)), photo);
  const grid = emptyGrid(boxSize(box));
  for (const shape of shapes) paintShape(grid, shape, 1, { x: box.x1, y: box.y1 });
  return { grid, box };
}

export function emptyGrid({ width, height }: Size): Grid {
  return { data: new Uint8Array(width * height), width, height };
}

function band(from: Point, to: Point, radius: number): Point[] {
  const along = normalize(subtract(to, from));
  const side = scale({ x: -along.y, y: along.x }, radius);
  return [add(from, side), add(to, side), subtract(to, side), subtract(from, side)];
}

function fillDisc({ data, width, height }: Grid, center: Point, radius: number, value: number): void {
  for (let y = Math.max(0, Math.ceil(center.y - radius)); y <= Math.min(height - 1, center.y + radius); y++) {
    const half = Math.sqrt(Math.max(0, radius ** 2 - (y - center.y) ** 2));
    const from = Math.max(0, Math.ceil(center.x - half));
    const to = Math.min(width, Math.floor(center.x + half) + 1);
    if (from < to) data.fill(value, y * width + from, y * width + to);
  }
}
