import type { Grid } from '../../core/grid.js';
import type { Point } from '../../core/types.js';
import type { ByteRows } from '../byte-rows.js';
import { blankPacked, type Packed } from '../packed.js';
import type { Lanes, Pass } from './lanes.js';

/** Grey images, at four pixels to a word. */
export const byteLanes: Lanes = {
  name: 'image',
  depth: 8,
  pack,
  unpack,
  maxGrowth: (width) => 2 * width,
  widen,
  stack,
  subtract({ words, start, end }, from) {
    for (let i = start; i < end; i++) words[i] = merge(words[i], words[i + from], 0) - words[i + from];
  },
};

function pack(image: ByteRows, margin: Point, planes: number): Packed {
  const { data, width, height, rowStride } = image;
  const packed = blankPacked(image, 8, margin, planes);
  const bytes = new Uint8Array(packed.words.buffer, 4 * packed.origin);
  for (let y = 0, at = 0; y < height; y++, at += rowStride)
    bytes.set(data.subarray(at, at + width), 4 * y * packed.stride);
  return packed;
}

function unpack({ words, width, height, stride, origin }: Packed): Grid {
  const data = new Uint8Array(width * height);
  const { buffer, byteOffset } = words;
  for (let y = 0; y < height; y++)
    data.set(new Uint8Array(buffer, byteOffset + 4 * (origin + y * stride), width), y * width);
  return { data, width, height };
}

function widen({ words, start, end, isErosion }: Pass, from: number, shift: number, growth: number): void {
  const flip = isErosion ? -1 : 0;
  const bytes = new DataView(words.buffer, 4 * (start + from) + shift);
  const half = (growth |= 0) >> 1;
  for (let i = start | 0, last = end | 0, at = 0; i < last; i++, at = (at + 4) | 0) {
    const ends = merge(bytes.getInt32(at, true), bytes.getInt32((at + growth) | 0, true), flip);
    words[i] = merge(ends, bytes.getInt32((at + half) | 0, true), flip);
  }
}

function stack(pass: Pass, offsets: number[]): void {
  const { words } = pass;
  const flip = pass.isErosion ? -1 : 0;
  const end = pass.end | 0;
  const a = offsets[0] | 0;
  const b = offsets[Math.min(1, offsets.length - 1)] | 0;
  if (offsets.length < 3) {
    for (let i = pass.start | 0; i < end; i++) words[i] = merge(words[(i + a) | 0], words[(i + b) | 0], flip);
    return;
  }
  for (let i = pass.start | 0, c = offsets[2] | 0; i < end; i++) {
    words[i] = merge(merge(words[(i + a) | 0], words[(i + b) | 0], flip), words[(i + c) | 0], flip);
  }
  if (offsets.length > 3) stack(pass, [0, offsets[3]]);
}

/**
 * The larger of each pair of bytes, or the smaller if `flip` is -1. The mean of a and 255 − b tells which.
 * It is a constant so that the engine inlines it without a check.
 */
const merge = (a: number, b: number, flip: number): number => {
  const differing = a ^ b;
  const isLarger = (((a & differing) + ((~differing >>> 1) & 0x7f7f7f7f)) >>> 7) & 0x01010101;
  return b ^ (differing & (((isLarger << 8) - isLarger) ^ flip));
};
