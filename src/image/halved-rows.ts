import type { Pixels } from '../core/pixels.js';
import { rowWindows, type RowSource } from './rows.js';

/** A word's first and third bytes, which have room to be summed side by side. */
const LANES = 0xff00ff;

/** Rows that average each two by two pixels, as both linear and area resizing do from 1280 pixels to 640. */
export function halvedRows(pixels: Pixels): RowSource {
  const windowOf = rowWindows(pixels);
  return (y, row) => {
    const { view, start } = windowOf(2 * y, 2 * y + 1);
    halveRow(view, start, pixels.rowStride, pixels.channels, row);
  };
}

function halveRow(view: DataView, start: number, below: number, step: number, row: Int32Array): void {
  for (let x = 0, at = start | 0; x < row.length; x++, at = (at + step + step) | 0) {
    const a = view.getInt32(at, true);
    const b = view.getInt32((at + step) | 0, true);
    const c = view.getInt32((at + below) | 0, true);
    const d = view.getInt32((at + below + step) | 0, true);
    const even = (a & LANES) + (b & LANES) + (c & LANES) + (d & LANES) + 0x20002;
    const odd = ((a >> 8) & LANES) + ((b >> 8) & LANES) + ((c >> 8) & LANES) + ((d >> 8) & LANES) + 0x20002;
    row[x] = ((even >> 2) & LANES) | ((odd << 6) & ~LANES);
  }
}
