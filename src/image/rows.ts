import type { Pixels } from '../core/pixels.js';

/**
 * Writes row `y` of an image as packed pixels: the first channel in the lowest byte, and anything at all in the
 * bytes beyond the last channel. Resizers make rows, and images and tensors take them, so neither needs a whole
 * image in between.
 */
export type RowSource = (y: number, row: Int32Array) => void;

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
    source(y, row);
    if (channels === 1) data.set(row, y * rowStride);
    else writeColorRow(row, view, y * rowStride, channels);
  }
}

function writeColorRow(row: Int32Array, view: DataView, start: number, channels: number): void {
  const last = row.length - 1;
  let at = start;
  // With three channels each word's spare byte is overwritten by the next pixel.
  for (let x = 0; x < last; x++, at += channels) view.setInt32(at, row[x], true);
  for (let channel = 0; channel < channels; channel++)
    view.setUint8(at + channel, row[last] >> (8 * channel));
}
