import type { Packed } from '../packed.js';
import { isCopying, sourceOf, type CopyingBorder } from './border.js';
import type { Plan } from './kernel.js';

/** Writes what the border rule puts outside the frame, for pixels of `depth` bits. */
export function fillMargin(packed: Packed, depth: number, plan: Plan, isErosion: boolean): void {
  const { border } = plan;
  if (isCopying(border)) copyOutwards(packed, depth, plan, border);
  else fillConstant(packed, depth, (border === 'ignore' ? isErosion : border === 'foreground') ? -1 : 0);
}

function fillConstant({ words, width, height, stride, origin }: Packed, depth: number, value: number): void {
  const whole = Math.floor((width * depth) / 32);
  const outside = -1 << ((width * depth) % 32);
  words.fill(value, 0, origin).fill(value, origin + height * stride);
  if (whole === stride) return;
  for (let y = 0, row = origin; y < height; y++, row += stride) {
    words[row + whole] = (words[row + whole] & ~outside) | (value & outside);
    for (let at = whole + 1; at < stride; at++) words[row + at] = value;
  }
}

function copyOutwards(packed: Packed, depth: number, { margin }: Plan, border: CopyingBorder): void {
  const { words, width, height, stride, origin } = packed;
  for (let i = 1; i <= margin.y; i++) {
    for (const y of [-i, height - 1 + i]) {
      const from = origin + sourceOf(y, height, border) * stride;
      words.copyWithin(origin + y * stride, from, from + stride);
    }
  }
  const ones = (1 << depth) - 1;
  for (let i = 1; i <= margin.x; i++) {
    for (const x of [-i, width - 1 + i]) {
      const [to, from] = [x * depth, sourceOf(x, width, border) * depth];
      for (let y = -margin.y; y < height + margin.y; y++) {
        const row = origin + y * stride;
        const pixel = (words[row + (from >> 5)] >>> from) & ones;
        words[row + (to >> 5)] = (words[row + (to >> 5)] & ~(ones << to)) | (pixel << to);
      }
    }
  }
}
