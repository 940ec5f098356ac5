import type { Pixels } from '../core/pixels.js';

/**
 * Writes row `y` of an image as packed pixels: the first channel in the lowest byte, and anything at all in the
 * bytes beyond the last channel. Resizers make rows, and images and tensors take them, so neither needs a whole
 * image in between. Rows are asked for in order and into one array, so a source may leave it and say `REPEATED`.
 */
export type RowSource = (y: number, row: Int32Array) => unknown;

/** This row is the same as the one before. */
export const REPEATED = Symbol();

/** How far a reader of whole words may run past the end of a row, in bytes. */
const OVERRUN = 8;

/** Reads bytes four at a time, at any alignment. */
export function wordView(data: Uint8Array): DataView {
  return new DataView(data.buffer, data.byteOffset, data.length);
}

/**
 * Gives a view that holds the rows `first` to `last` and can be read a little beyond them, and where the first
 * starts in it. Only the rows at the very end of the data are copied for that.
 */
export function rowWindows(
  pixels: Pixels,
): (first: number, last: number) => { view: DataView; start: number } {
  const { data, rowStride } = pixels;
  const rowLength = pixels.width * pixels.channels;
  const view = wordView(data);
  let tail: { view: DataView; start: number } | undefined;
  return (first, last) => {
    const start = first * rowStride;
    if (last * rowStride + rowLength + OVERRUN <= data.length) return { view, start };
    if (!tail || start < tail.start) {
      const copy = new Uint8Array(data.length - start + OVERRUN);
      copy.set(data.subarray(start));
      tail = { view: wordView(copy), start };
    }
    return { view: tail.view, start: start - tail.start };
  };
}

/** Fills the target with rows, keeping their channel order. */
export function writeRows(source: RowSource, { data, width, height, channels, rowStride }: Pixels): void {
  const row = new Int32Array(width);
  const view = wordView(data);
  for (let y = 0; y < height; y++) {
    const start = y * rowStride;
    if (source(y, row) === REPEATED)
      data.copyWithin(start, start - rowStride, start - rowStride + width * channels);
    else if (channels === 1) data.set(row, start);
    else writeColorRow(row, view, start, channels);
  }
}

function writeColorRow(row: Int32Array, view: DataView, start: number, channels: number): void {
  const step = channels | 0;
  let at = start | 0;
  let x = 0;
  // Four pixels of three channels make three words.
  for (const end = step === 3 ? row.length - 3 : 0; x < end; x += 4, at = (at + 12) | 0) {
    const second = row[x + 1];
    const third = row[x + 2];
    view.setInt32(at, (row[x] & 0xffffff) | (second << 24), true);
    view.setInt32((at + 4) | 0, ((second >> 8) & 0xffff) | (third << 16), true);
    view.setInt32((at + 8) | 0, ((third >> 16) & 255) | (row[x + 3] << 8), true);
  }
  for (; x < row.length; x++, at = (at + step) | 0) {
    if (step === 4) view.setInt32(at, row[x], true);
    else for (let channel = 0; channel < 3; channel++) view.setUint8(at + channel, row[x] >> (8 * channel));
  }
}
