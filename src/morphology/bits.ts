import type { Grid } from '../core/grid.js';
import type { MaskInput, Point } from '../core/types.js';
import { byteRows, type ByteRows } from './byte-rows.js';
import { blankPacked, type Packed } from './packed.js';

/** Checks a mask and packs it, inside one pixel of background. */
export function maskBits(mask: MaskInput): Packed {
  return packBits(byteRows('mask', mask), { x: 1, y: 1 }, 1);
}

/** Packs a byte mask at one bit a pixel, inside `margin` pixels of background. */
export function packBits(mask: ByteRows, margin: Point, planes: number): Packed {
  const { data, width, height, rowStride } = mask;
  const bits = blankPacked(mask, 1, margin, planes);
  const bytes = new DataView(data.buffer, data.byteOffset, data.length);
  for (let y = 0; y < height; y++)
    packRow(bytes, y * rowStride, width, bits.words, bits.origin + y * bits.stride);
  return bits;
}

/** The byte mask of 0 and 1 that the bits stand for. */
export function unpackBits({ words, width, height, stride, origin }: Packed): Grid {
  const data = new Uint8Array(width * height);
  const bytes = new DataView(data.buffer);
  for (let y = 0; y < height; y++) unpackRow(words, origin + y * stride, bytes, y * width, width);
  return { data, width, height };
}

/** 1 or 0. The pixel may lie in the margin. */
export function bitAt({ words, stride, origin }: Packed, x: number, y: number): number {
  return (words[origin + y * stride + (x >> 5)] >>> x) & 1;
}

/** The position of the lowest set bit of a nonzero word. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

function packRow(bytes: DataView, at: number, width: number, words: Int32Array, word: number): void {
  const end = at + width;
  for (; at + 32 <= end; at += 32, word++) {
    if (isBlank(bytes, at)) continue;
    const low = gather(bytes, at) | (gather(bytes, at + 8) << 8);
    words[word] = low | (gather(bytes, at + 16) << 16) | (gather(bytes, at + 24) << 24);
  }
  let bit = 0;
  for (; at + 8 <= end; at += 8, bit += 8) words[word] |= gather(bytes, at) << bit;
  for (; at < end; at++, bit++) words[word] |= ((bytes.getUint8(at) + 255) >> 8) << bit;
}

/** Whether 32 bytes are zero, in four reads: a sum of doubles is -0 only if each of its terms is. */
function isBlank(bytes: DataView, at: number): boolean {
  const low = -bytes.getFloat64(at, true) - bytes.getFloat64(at + 8, true);
  return Object.is(low - bytes.getFloat64(at + 16, true) - bytes.getFloat64(at + 24, true), -0);
}

/** One bit for each of eight bytes: a carry marks the nonzero ones, and a product lines the marks up. */
function gather(bytes: DataView, at: number): number {
  const low = bytes.getInt32(at, true);
  const high = bytes.getInt32(at + 4, true);
  const lowMarks = ((((low & 0x7f7f7f7f) + 0x7f7f7f7f) | low) >>> 7) & 0x01010101;
  const highMarks = ((((high & 0x7f7f7f7f) + 0x7f7f7f7f) | high) >>> 3) & 0x10101010;
  return Math.imul(lowMarks | highMarks, 0x01020408) >>> 24;
}

/** The eight bytes that each eight bits stand for, held as a double so that one write stores them. */
const SPREAD_BITS = new Float64Array(
  Uint8Array.from({ length: 2048 }, (_, i) => (i >> (3 + (i & 7))) & 1).buffer,
);

function unpackRow(words: Int32Array, word: number, bytes: DataView, at: number, width: number): void {
  const end = at + width;
  for (; at + 32 <= end; at += 32, word++) {
    const pixels = words[word];
    if (pixels === 0) continue;
    bytes.setFloat64(at, SPREAD_BITS[pixels & 255], true);
    bytes.setFloat64(at + 8, SPREAD_BITS[(pixels >>> 8) & 255], true);
    bytes.setFloat64(at + 16, SPREAD_BITS[(pixels >>> 16) & 255], true);
    bytes.setFloat64(at + 24, SPREAD_BITS[pixels >>> 24], true);
  }
  for (let rest = words[word]; at < end && rest !== 0; at++, rest >>= 1) bytes.setUint8(at, rest & 1);
}
