import { packBits, unpackBits } from '../bits.js';
import type { Lanes, Pass } from './lanes.js';

/** Masks, at 32 pixels to a word. */
export const bitLanes: Lanes = {
  name: 'mask',
  depth: 1,
  pack: packBits,
  unpack: unpackBits,
  maxGrowth: () => 32,
  widen,
  stack,
  subtract({ words, start, end }, from) {
    for (let i = start; i < end; i++) words[i] &= ~words[i + from];
  },
};

function widen({ words, start, end, isErosion }: Pass, from: number, shift: number, growth: number): void {
  // Erosion is dilation of the background.
  const flip = isErosion ? -1 : 0;
  const ahead = (from + (shift >> 5) + 2) | 0;
  let a = words[start + ahead - 2] | 0;
  let b = words[start + ahead - 1] | 0;
  shift &= 31;
  growth |= 0;
  for (let i = start | 0, last = end | 0; i < last; i++) {
    const c = words[(i + ahead) | 0];
    if (((a ^ b) | (b ^ c) | (a ^ (a >> 1))) === 0) {
      words[i] = a;
      continue;
    }
    let low = ((a >>> shift) | ((b << 1) << ~shift)) ^ flip;
    let high = ((b >>> shift) | ((c << 1) << ~shift)) ^ flip;
    for (let grown = 0; grown < growth; grown += grown + 1) {
      const step = Math.min(grown + 1, growth - grown);
      low |= (low >>> step) | (high << -step);
      high |= high >>> step;
    }
    words[i] = low ^ flip;
    a = b;
    b = c;
  }
}

/** Repeats offsets to make four. `| 0` takes the engine's checks of type and overflow out of the loops. */
function stack(pass: Pass, offsets: number[]): void {
  const { words } = pass;
  const end = pass.end | 0;
  const a = offsets[0] | 0;
  const b = offsets[(offsets.length - 1) >> 1] | 0;
  const c = offsets[offsets.length >> 1] | 0;
  const d = offsets[offsets.length - 1] | 0;
  if (pass.isErosion) {
    for (let i = pass.start | 0; i < end; i++) {
      words[i] = words[(i + a) | 0] & words[(i + b) | 0] & words[(i + c) | 0] & words[(i + d) | 0];
    }
  } else {
    for (let i = pass.start | 0; i < end; i++) {
      words[i] = words[(i + a) | 0] | words[(i + b) | 0] | words[(i + c) | 0] | words[(i + d) | 0];
    }
  }
}
