import type { Pixels } from '../core/pixels.js';
import { REPEATED, rowWindows, type RowSource } from './rows.js';

/** Rows made of the source's pixels in the given columns and rows. */
export function nearestRows(pixels: Pixels, columns: Int32Array, rows: Int32Array): RowSource {
  const windowOf = rowWindows(pixels);
  const offsets = columns.map((column) => column * pixels.channels);
  return (y, row) => {
    if (y > 0 && rows[y] === rows[y - 1]) return REPEATED;
    const { view, start } = windowOf(rows[y], rows[y]);
    return gather(view, start, offsets, row);
  };
}

/** OpenCV's `INTER_NEAREST`: the pixel under each new pixel's top left corner. */
export function cornerSamples(from: number, to: number): Int32Array {
  const step = 1 / (to / from);
  return new Int32Array(to).map((_, i) => Math.min(Math.floor(i * step), from - 1));
}

/** The pixel under each new pixel's centre. */
export function centerSamples(from: number, to: number): Int32Array {
  return new Int32Array(to).map((_, i) => ((2 * i + 1) * from) / (2 * to));
}

/** Four at a time, since the engine checks each array again on every turn of a loop. */
function gather(view: DataView, start: number, offsets: Int32Array, row: Int32Array): void {
  let x = 0;
  start |= 0;
  for (const end = row.length - 3; x < end; x += 4) {
    const a = view.getInt32((start + offsets[x]) | 0, true);
    const b = view.getInt32((start + offsets[x + 1]) | 0, true);
    const c = view.getInt32((start + offsets[x + 2]) | 0, true);
    const d = view.getInt32((start + offsets[x + 3]) | 0, true);
    row[x] = a;
    row[x + 1] = b;
    row[x + 2] = c;
    row[x + 3] = d;
  }
  for (; x < row.length; x++) row[x] = view.getInt32((start + offsets[x]) | 0, true);
}
