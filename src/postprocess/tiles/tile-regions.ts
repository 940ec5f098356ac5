import { checkInteger, checkNumber, checkOptions, checkSize } from '../../core/checks.js';
import { OrchardError } from '../../core/errors.js';
import type { Box, Size } from '../../core/types.js';

/** Options of `tileRegions`. */
export interface TileRegionsOptions {
  /**
   * The side of a tile, in the photo's pixels. At least 16.
   * @default 640
   */
  size?: number;
  /**
   * The least share of a tile's side that its neighbour also covers, from 0 to 0.75.
   * @default 0.2
   */
  overlap?: number;
}

const MAX_TILES = 10_000;

/** Equal tiles that cover a photo, evenly spread, in reading order. None reaches outside the photo. */
export function tileRegions(photo: Size, options: TileRegionsOptions = {}): Box[] {
  const { size = 640, overlap = 0.2 } = checkOptions(options);
  const { width, height } = checkSize('photo', photo, 1);
  checkInteger('size', size, 16);
  const step = size - Math.ceil(size * checkNumber('overlap', overlap, 0, 0.75));
  const columns = spans(width, size, step);
  const rows = spans(height, size, step);
  if (columns.length * rows.length > MAX_TILES) {
    const count = columns.length * rows.length;
    throw new OrchardError('LIMIT_EXCEEDED', `size: expected at most ${MAX_TILES} tiles, got ${count}`);
  }
  return rows.flatMap(([y1, y2]) => columns.map(([x1, x2]) => ({ x1, y1, x2, y2 })));
}

function spans(length: number, size: number, step: number): [number, number][] {
  if (length <= size) return [[0, length]];
  const gaps = Math.ceil((length - size) / step);
  return Array.from({ length: gaps + 1 }, (_, i) => {
    const start = Math.round((i * (length - size)) / gaps);
    return [start, start + size];
  });
}
