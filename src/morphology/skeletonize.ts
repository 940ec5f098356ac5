import { byteGrid, toNdArray } from '../core/grid.js';
import type { Mask, MaskInput } from '../core/types.js';
import { packBits, unpackBits } from './bits.js';
import type { Packed } from './packed.js';

/**
 * Thins a mask to centre lines one pixel wide, keeping every object and every hole.
 *
 * Guo and Hall (1989), "Parallel thinning with two-subiteration algorithms", algorithm A1; the same pixels as
 * scikit-image's `thin`. It decides 32 pixels at a time, and looks again only where something has changed.
 */
export function skeletonize(mask: MaskInput): Mask {
  return toNdArray(unpackBits(thin(packBits(byteGrid('mask', mask)))));
}

/** Thins in place. The margin must be at least a pixel wide. */
export function thin(bits: Packed): Packed {
  const { words, stride } = bits;
  // A word is settled once a pass of each kind has left it and its neighbours alone.
  const passesDue = new Uint8Array(words.length);
  const active = new Int32Array(words.reduce((count, word) => (word === 0 ? count : count + 1), 0));
  const changed = new Int32Array(active.length);
  const removals = new Int32Array(active.length);
  let activeCount = 0;
  const wake = (at: number): void => {
    if (words[at] === 0) return;
    if (passesDue[at] === 0) active[activeCount++] = at;
    passesDue[at] = 2;
  };
  for (let at = 0; at < words.length; at++) wake(at);

  for (let isFirstKind = true; activeCount > 0; isFirstKind = !isFirstKind) {
    const count = activeCount;
    let changes = 0;
    activeCount = 0;
    for (let i = 0; i < count; i++) {
      const at = active[i];
      if (--passesDue[at] > 0) active[activeCount++] = at;
      removals[changes] = removable(words, at, stride, isFirstKind);
      if (removals[changes] !== 0) changed[changes++] = at;
    }
    for (let i = 0; i < changes; i++) {
      words[changed[i]] ^= removals[i];
      const first = changed[i] - (removals[i] & 1);
      const last = changed[i] + (removals[i] >>> 31);
      for (let at = first; at <= last; at++) {
        wake(at - stride);
        wake(at);
        wake(at + stride);
      }
    }
  }
  return bits;
}

/** The pixels of one word that meet the paper's three conditions. Neighbours are named by the compass. */
function removable(words: Int32Array, at: number, stride: number, isFirstKind: boolean): number {
  const here = words[at];
  const n = words[at - stride];
  const s = words[at + stride];
  const e = (here >>> 1) | (words[at + 1] << 31);
  const w = (here << 1) | (words[at - 1] >>> 31);
  if ((here & ~(n & s & e & w)) === 0) return 0;
  const ne = (n >>> 1) | (words[at - stride + 1] << 31);
  const nw = (n << 1) | (words[at - stride - 1] >>> 31);
  const se = (s >>> 1) | (words[at + stride + 1] << 31);
  const sw = (s << 1) | (words[at + stride - 1] >>> 31);

  const a = ~e & (ne | n);
  const b = ~n & (nw | w);
  const c = ~w & (sw | s);
  const d = ~s & (se | e);
  const keepsConnection = (a | b | c | d) & ~twoOf(a, b, c, d);
  const isNoTip = twoOf(e | ne, n | nw, w | sw, s | se) & twoOf(ne | n, nw | w, sw | s, se | e);
  const isEnclosed = (e | ne) & (n | nw) & (w | sw) & (s | se) & (ne | n) & (nw | w) & (sw | s) & (se | e);
  const isOtherSide = isFirstKind ? (ne | n | ~se) & e : (sw | s | ~nw) & w;
  return here & keepsConnection & isNoTip & ~isEnclosed & ~isOtherSide;
}

/** The bits that are set in at least two of four words. */
function twoOf(a: number, b: number, c: number, d: number): number {
  return (a & b) | (c & d) | ((a | b) & (c | d));
}
