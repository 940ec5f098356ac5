import type { Grid } from '../../core/grid.js';
import type { Point } from '../../core/types.js';
import { blankPacked, type Packed } from '../packed.js';
import type { Lanes, Tap } from './lanes.js';

/** Grey images, at four pixels to a word. */
export const byteLanes: Lanes = {
  name: 'image',
  depth: 8,
  pack,
  unpack,
  maxGrowth: (width) => 2 * width,
  widen,
  stack,
  subtract(a, b) {
    for (let i = 0; i < a.length; i++) a[i] = merge(a[i], b[i], 0) - b[i];
  },
};

function pack(image: Grid, margin: Point): Packed {
  const { data, width, height } = image;
  const packed = blankPacked(image, 8, margin);
  const bytes = new Uint8Array(packed.words.buffer, 4 * packed.origin);
  for (let y = 0; y < height; y++)
    bytes.set(data.subarray(y * width, (y + 1) * width), 4 * y * packed.stride);
  return packed;
}

/** Closes the rows up in place. */
function unpack({ words, width, height, stride, origin }: Packed): Grid {
  const bytes = new Uint8Array(words.buffer);
  for (let y = 0, at = 4 * origin; y < height; y++, at += 4 * stride)
    bytes.copyWithin(y * width, at, at + width);
  return { data: bytes.slice(0, width * height), width, height };
}

function widen(out: Int32Array, source: Int32Array, shift: number, growth: number, isErosion: boolean): void {
  const flip = isErosion ? -1 : 0;
  const bytes = new DataView(source.buffer);
  const start = Math.max(0, -(shift >> 2));
  const end = source.length - Math.max(0, ((shift + growth) >> 2) + 1);
  const half = growth >> 1;
  for (let i = start, at = 4 * start + shift; i < end; i++, at += 4) {
    const ends = merge(bytes.getInt32(at, true), bytes.getInt32(at + growth, true), flip);
    out[i] = merge(ends, bytes.getInt32(at + half, true), flip);
  }
}

function stack(out: Int32Array, taps: Tap[], start: number, end: number, isErosion: boolean): void {
  const flip = isErosion ? -1 : 0;
  const [first, second = first, third] = taps;
  const { words: a, offset: toA } = first;
  const { words: b, offset: toB } = second;
  if (!third) {
    for (let i = start; i < end; i++) out[i] = merge(a[i + toA], b[i + toB], flip);
    return;
  }
  const { words: c, offset: toC } = third;
  for (let i = start; i < end; i++) out[i] = merge(merge(a[i + toA], b[i + toB], flip), c[i + toC], flip);
}

/** The larger of each pair of bytes, or the smaller if `flip` is -1. The mean of a and 255 − b tells which. */
function merge(a: number, b: number, flip: number): number {
  const differing = a ^ b;
  const isLarger = (((a & differing) + ((~differing >>> 1) & 0x7f7f7f7f)) >>> 7) & 0x01010101;
  return b ^ (differing & (((isLarger << 8) - isLarger) ^ flip));
}
