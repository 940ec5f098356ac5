import { toNdArray } from '../core/grid.js';
import type { Mask, MaskInput } from '../core/types.js';
import { lowestBit, maskBits, unpackBits } from './bits.js';
import type { Packed } from './packed.js';

/**
 * Thins a mask to centre lines one pixel wide, keeping every object and every hole.
 *
 * Guo and Hall (1989), "Parallel thinning with two-subiteration algorithms", algorithm A1; the same pixels as
 * scikit-image's `thin`. It decides 32 pixels at a time, and looks again only where something has changed.
 */
export function skeletonize(mask: MaskInput): Mask {
  return toNdArray(unpackBits(thin(maskBits(mask))));
}

/** Thins in place. The margin must be at least a pixel wide. */
export function thin(bits: Packed): Packed {
  const { words, stride } = bits;
  // One bit for each word. A word is settled once a pass of each kind has left it and its neighbours alone.
  const flags = (words.length + 31) >> 5;
  const changed = new Int32Array(flags + 2 * (stride >> 5) + 3);
  const dueAgain = new Int32Array(flags);
  const due = new Int32Array(flags);
  let count = 0;
  for (let at = 0; at < words.length; at++) {
    if (words[at] === 0) continue;
    dueAgain[at >> 5] = due[at >> 5] |= 1 << at;
    count++;
  }
  const edits = new Int32Array(2 * count);
  for (let isFirstKind = true, idle = 0; idle < 2; isFirstKind = !isFirstKind) {
    const end = findEdits(words, stride, due, isFirstKind, edits);
    applyEdits(words, stride, edits, end, changed);
    scheduleNeighbors(changed, stride, due, dueAgain);
    idle = end === 0 ? idle + 1 : 0;
  }
  return bits;
}

/** Lists pairs of a word's index and the pixels to remove from it, and returns where they end. */
function findEdits(
  words: Int32Array,
  stride: number,
  due: Int32Array,
  isFirstKind: boolean,
  edits: Int32Array,
): number {
  let end = 0;
  for (let flag = 0; flag < due.length; flag++) {
    for (let rest = due[flag]; rest !== 0; rest &= rest - 1) {
      const at = (flag << 5) | lowestBit(rest);
      const here = words[at];
      if (here === 0) continue;
      // Neighbours are named by the compass.
      const up = (at - stride) | 0;
      const down = (at + stride) | 0;
      const n = words[up];
      const s = words[down];
      let e = here >>> 1;
      let ne = n >>> 1;
      let se = s >>> 1;
      let w = here << 1;
      let nw = n << 1;
      let sw = s << 1;
      // Only a pixel at an end of the word has neighbours in the next one.
      if (here < 0) {
        e |= words[(at + 1) | 0] << 31;
        ne |= words[(up + 1) | 0] << 31;
        se |= words[(down + 1) | 0] << 31;
      }
      if (here & 1) {
        w |= words[(at - 1) | 0] >>> 31;
        nw |= words[(up - 1) | 0] >>> 31;
        sw |= words[(down - 1) | 0] >>> 31;
      }
      const onThisSide = here & ~(isFirstKind ? (ne | n | ~se) & e : (sw | s | ~nw) & w);
      const removed = onThisSide && onThisSide & areSpare(n, ne, e, se, s, sw, w, nw);
      if (removed === 0) continue;
      edits[end++] = at;
      edits[end++] = removed;
    }
  }
  return end;
}

/** Flags each word that changes, and the one beside it if the change is at their seam, `stride` places on. */
function applyEdits(
  words: Int32Array,
  stride: number,
  edits: Int32Array,
  end: number,
  changed: Int32Array,
): void {
  for (let i = 0; i < end; i += 2) {
    const at = edits[i];
    const removed = edits[i + 1];
    words[at] ^= removed;
    const first = (at + stride - 1) | 0;
    const three = (removed & 1) | 2 | ((removed >>> 31) << 2);
    changed[first >> 5] |= three << first;
    if ((first & 31) >= 30) changed[(first >> 5) + 1] |= three >> -first;
  }
}

/** Makes the flagged words, and those above and below them, due in the next two passes. */
function scheduleNeighbors(changed: Int32Array, stride: number, due: Int32Array, dueAgain: Int32Array): void {
  const oneRow = stride >> 5;
  const twoRows = stride >> 4;
  for (let flag = 0, level = changed[oneRow], below = changed[twoRows]; flag < due.length; flag++) {
    let near = changed[flag] | (level >>> stride) | (below >>> (stride << 1));
    level = changed[(flag + oneRow + 1) | 0];
    below = changed[(flag + twoRows + 1) | 0];
    near |= ((level << 1) << ~stride) | ((below << 1) << ~(stride << 1));
    due[flag] = near | dueAgain[flag];
    dueAgain[flag] = near;
  }
  changed.fill(0);
}

/** The pixels that meet the paper's first two conditions. It is small enough for the engine to inline. */
const areSpare = (
  n: number,
  ne: number,
  e: number,
  se: number,
  s: number,
  sw: number,
  w: number,
  nw: number,
): number => {
  const a = ne | n;
  const b = nw | w;
  const c = sw | s;
  const d = se | e;
  const keepsConnection = oneOf(a & ~e, b & ~n, c & ~w, d & ~s);
  const isNoTip = twoOf(e | ne, n | nw, w | sw, s | se) & twoOf(a, b, c, d);
  const isEnclosed = (e | ne) & (n | nw) & (w | sw) & (s | se) & a & b & c & d;
  return keepsConnection & isNoTip & ~isEnclosed;
};

/** The bits that are set in just one of four words. */
const oneOf = (a: number, b: number, c: number, d: number): number => (a ^ b ^ c ^ d) & ~((a & b) | (c & d));

/** The bits that are set in at least two of four words. */
const twoOf = (a: number, b: number, c: number, d: number): number => (a & b) | (c & d) | ((a | b) & (c | d));
