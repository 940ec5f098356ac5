import { toNdArray, type Grid } from '../core/grid.js';
import type { Mask, Point, Size } from '../core/types.js';

/** A mask at 32 pixels to a word, the leftmost in the lowest bit, inside a margin of background. */
export interface Bits extends Size {
  words: Int32Array;
  /** Words from one row to the next. */
  stride: number;
  /** The word that holds pixel (0, 0). */
  origin: number;
}

/** Packs a byte mask, leaving at least `margin` pixels on every side. */
export function pack({ data, width, height }: Grid, margin: Point = { x: 1, y: 1 }): Bits {
  const left = (margin.x + 31) >> 5;
  const stride = left + ((width + margin.x + 31) >> 5);
  const origin = margin.y * stride + left;
  // One spare word lets a shifted read of the last word stay in range.
  const words = new Int32Array((height + 2 * margin.y) * stride + 1);
  const bytes = new DataView(data.buffer, data.byteOffset, data.length);
  for (let y = 0; y < height; y++) packRow(bytes, y * width, width, words, origin + y * stride);
  return { words, width, height, stride, origin };
}

/** The byte mask of 0 and 1 that `bits` stands for. */
export function unpack({ words, width, height, stride, origin }: Bits): Mask {
  const data = new Uint8Array(width * height);
  const bytes = new DataView(data.buffer);
  for (let y = 0; y < height; y++) unpackRow(words, origin + y * stride, bytes, y * width, width);
  return toNdArray({ data, width, height });
}

/** 1 or 0. The pixel may lie in the margin. */
export function bitAt({ words, stride, origin }: Bits, x: number, y: number): number {
  return (words[origin + y * stride + (x >> 5)] >>> x) & 1;
}

/** The position of the lowest set bit of a nonzero word. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function packRow(bytes: DataView, at: number, width: number, words: Int32Array, word: number): void {
  const end = at + width;
  for (; at + 32 <= end; at += 32, word++) {
    const a = bytes.getInt32(at, true);
    const b = bytes.getInt32(at + 4, true);
    const c = bytes.getInt32(at + 8, true);
    const d = bytes.getInt32(at + 12, true);
    const e = bytes.getInt32(at + 16, true);
    const f = bytes.getInt32(at + 20, true);
    const g = bytes.getInt32(at + 24, true);
    const h = bytes.getInt32(at + 28, true);
    if ((a | b | c | d | e | f | g | h) === 0) continue;
    words[word] = gather(a, b) | (gather(c, d) << 8) | (gather(e, f) << 16) | (gather(g, h) << 24);
  }
  for (let bit = 0; at < end; at++, bit++) words[word] |= ((bytes.getUint8(at) + 255) >> 8) << bit;
}

/** One bit for each of eight bytes: a carry marks the nonzero ones, and a product lines the marks up. */
function gather(low: number, high: number): number {
  const lowMarks = ((((low & 0x7f7f7f7f) + 0x7f7f7f7f) | low) >>> 7) & 0x01010101;
  const highMarks = ((((high & 0x7f7f7f7f) + 0x7f7f7f7f) | high) >>> 3) & 0x10101010;
  return Math.imul(lowMarks | highMarks, 0x01020408) >>> 24;
}

function unpackRow(words: Int32Array, word: number, bytes: DataView, at: number, width: number): void {
  const end = at + width;
  for (; at + 32 <= end; at += 32, word++) {
    const pixels = words[word];
    if (pixels === 0) continue;
    for (let bit = 0; bit < 32; bit += 4) {
      bytes.setInt32(at + bit, (((pixels >>> bit) & 15) * 0x204081) & 0x01010101, true);
    }
  }
  for (let bit = 0; at < end; at++, bit++) bytes.setUint8(at, (words[word] >>> bit) & 1);
}
