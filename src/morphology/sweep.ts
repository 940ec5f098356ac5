import type { Point } from '../core/types.js';
import type { Bits } from './bits.js';
import { isCopying, sourceOf } from './border.js';
import type { Plan } from './kernel.js';

export type Step = 'erode' | 'dilate';

/** Erodes and dilates in turn. It uses up `bits`, whose margin must be the plan's. */
export function sweep(bits: Bits, steps: readonly Step[], plan: Plan): Bits {
  if (bits.width === 0 || bits.height === 0) return bits;
  let result = bits;
  for (const step of steps) {
    // Erosion is dilation of the background.
    if (step === 'erode') invert(result.words);
    for (let i = 0; i < plan.iterations; i++) {
      fillMargin(result, plan, step);
      result = spread(result, plan);
    }
    if (step === 'erode') invert(result.words);
  }
  return result;
}

function spread(bits: Bits, { blocks }: Plan): Bits {
  const { words, stride, origin, height, width } = bits;
  const result = new Int32Array(words.length);
  const end = origin + (height - 1) * stride + ((width + 31) >> 5);
  let scratch: Int32Array | undefined;
  let wide = 1;
  for (const block of blocks) {
    for (let step; (step = Math.min(wide, block.width - wide)) > 0; wide += step) {
      merge(words, words, words, step >> 5, step & 31, 0, words.length - 1 - (step >> 5));
    }
    let source = words;
    for (let tall = 1, step; (step = Math.min(tall, block.height - tall)) > 0; tall += step) {
      scratch ??= new Int32Array(words.length);
      merge(scratch, source, source, step * stride, 0, 0, words.length - 1 - step * stride);
      source = scratch;
    }
    merge(result, result, source, block.y * stride + (block.x >> 5), block.x & 31, origin, end);
  }
  return { ...bits, words: result };
}

function merge(
  out: Int32Array,
  a: Int32Array,
  b: Int32Array,
  skip: number,
  shift: number,
  from: number,
  to: number,
): void {
  for (let i = from; i < to; i++)
    out[i] = a[i] | (b[i + skip] >>> shift) | ((b[i + skip + 1] << 1) << ~shift);
}

function invert(words: Int32Array): void {
  for (let i = 0; i < words.length; i++) words[i] = ~words[i];
}

function fillMargin(bits: Bits, { border, margin }: Plan, step: Step): void {
  const { words, width, height, stride, origin } = bits;
  const constant = border === (step === 'erode' ? 'background' : 'foreground') ? 1 : 0;
  const copy = ({ x, y }: Point, from: number): void => {
    const row = origin + y * stride;
    const bit = isCopying(border) ? (words[row + (from >> 5)] >>> from) & 1 : constant;
    words[row + (x >> 5)] = (words[row + (x >> 5)] & ~(1 << x)) | (bit << x);
  };
  for (let i = 1; i <= margin.x; i++) {
    for (const x of [-i, width - 1 + i]) {
      const from = isCopying(border) ? sourceOf(x, width, border) : 0;
      for (let y = 0; y < height; y++) copy({ x, y }, from);
    }
  }
  const startOf = (y: number): number => (y + margin.y) * stride;
  for (let i = 1; i <= margin.y; i++) {
    for (const y of [-i, height - 1 + i]) {
      if (!isCopying(border)) words.fill(-constant, startOf(y), startOf(y + 1));
      else
        words.copyWithin(
          startOf(y),
          startOf(sourceOf(y, height, border)),
          startOf(sourceOf(y, height, border) + 1),
        );
    }
  }
}
