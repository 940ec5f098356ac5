import { checkSize } from '../core/checks.js';
import { toNdArray, type Grid } from '../core/grid.js';
import { flatPoints } from '../core/points.js';
import type { Mask, PointsInput, Size } from '../core/types.js';
import { polygonSpans } from './polygon-spans.js';

/**
 * The mask of the pixels whose centres lie inside a polygon or on its outline. Given several rings it follows
 * the even-odd rule, so a ring inside another is a hole and a mask's contours fill back to that mask.
 */
export function polygonToMask(polygon: PointsInput | readonly PointsInput[], size: Size): Mask {
  const { width, height } = checkSize('size', size);
  const rings = isRingList(polygon)
    ? polygon.map((ring, i) => flatPoints(`polygon[${i}]`, ring))
    : [flatPoints('polygon', polygon)];
  const grid = { data: new Uint8Array(width * height), width, height };
  fillPolygon(grid, rings, 1);
  return toNdArray(grid);
}

/** Paints `value` over the pixels that {@link polygonToMask} sets. Rings are x0, y0, x1, y1, … */
export function fillPolygon(grid: Grid, rings: readonly Float64Array[], value: number): void {
  const { data, width } = grid;
  polygonSpans(rings, grid, (y, from, to) => {
    // Every vertex of a contour makes a span, too short to repay a call.
    if (to - from > 8) data.fill(value, y * width + from, y * width + to);
    else for (let x = from; x < to; x++) data[y * width + x] = value;
  });
}

function isRingList(polygon: PointsInput | readonly PointsInput[]): polygon is readonly PointsInput[] {
  return Array.isArray(polygon) && (Array.isArray(polygon[0]) || polygon[0]?.shape !== undefined);
}
