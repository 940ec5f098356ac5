import { packBits, unpackBits } from '../bits.js';
import type { Lanes, Tap } from './lanes.js';

/** Masks, at 32 pixels to a word. */
export const bitLanes: Lanes = {
  name: 'mask',
  depth: 1,
  pack: packBits,
  unpack: unpackBits,
  maxGrowth: () => 32,
  widen,
  stack,
  subtract(a, b) {
    for (let i = 0; i < a.length; i++) a[i] &= ~b[i];
  },
};

function widen(out: Int32Array, source: Int32Array, shift: number, growth: number, isErosion: boolean): void {
  // Erosion is dilation of the background.
  const flip = isErosion ? -1 : 0;
  const skip = shift >> 5;
  const start = Math.max(0, -skip);
  const end = source.length - Math.max(0, skip + 2);
  let a = source[start + skip];
  let b = source[start + skip + 1];
  for (let i = start; i < end; i++) {
    const c = source[i + skip + 2];
    if (((a ^ b) | (b ^ c) | (a ^ (a >> 1))) === 0) {
      out[i] = a;
      continue;
    }
    let low = ((a >>> shift) | ((b << 1) << ~shift)) ^ flip;
    let high = ((b >>> shift) | ((c << 1) << ~shift)) ^ flip;
    for (let grown = 0; grown < growth; grown += grown + 1) {
      const step = Math.min(grown + 1, growth - grown);
      low |= (low >>> step) | (high << -step);
      high |= high >>> step;
    }
    out[i] = low ^ flip;
    a = b;
    b = c;
  }
}

function stack(out: Int32Array, taps: Tap[], start: number, end: number, isErosion: boolean): void {
  const [first, second = first, third = second] = taps;
  const { words: a, offset: toA } = first;
  const { words: b, offset: toB } = second;
  const { words: c, offset: toC } = third;
  if (isErosion) for (let i = start; i < end; i++) out[i] = a[i + toA] & b[i + toB] & c[i + toC];
  else for (let i = start; i < end; i++) out[i] = a[i + toA] | b[i + toB] | c[i + toC];
}
