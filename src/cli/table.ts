import type { Point } from '../core/types.js';
import { oneLine } from './terminal.js';

/** Each column's title and width, in order. */
export type Columns = Record<string, number>;

export function tableRow(columns: Columns, cells: readonly string[]): string {
  const widths = Object.values(columns);
  return cells
    .map((cell, i) => oneLine(cell).padEnd(widths[i]))
    .join('  ')
    .trimEnd();
}

export function pointCell(point?: Point): string {
  return point ? `${Math.round(point.x)}, ${Math.round(point.y)}` : '';
}

/** A direction in degrees from +x towards +y. */
export function directionCell(direction?: Point): string {
  return direction ? `${Math.round((Math.atan2(direction.y, direction.x) * 180) / Math.PI)}°` : '';
}
