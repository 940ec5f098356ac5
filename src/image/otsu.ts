import { byteGrid } from '../core/grid.js';
import type { MaskInput } from '../core/types.js';
import { wordView } from './rows.js';

/**
 * The level, from 0 to 255, that best parts a grey image's pixels in two: pass it to `threshold`. It maximises the
 * variance between the classes (Otsu, "A threshold selection method from gray-level histograms", 1979). An image
 * of one level gives 0, as in OpenCV.
 */
export function otsuLevel(gray: MaskInput): number {
  const { data } = byteGrid('gray', gray);
  const pixelsAt = histogram(data);
  const sum = pixelsAt.reduce((total, count, level) => total + count * level, 0);
  let best = 0;
  let bestVariance = 0;
  for (let level = 0, below = 0, sumBelow = 0; level < 255; level++) {
    below += pixelsAt[level];
    sumBelow += level * pixelsAt[level];
    const above = data.length - below;
    const variance = below && above && below * above * (sumBelow / below - (sum - sumBelow) / above) ** 2;
    if (variance > bestVariance) {
      best = level;
      bestVariance = variance;
    }
  }
  return best;
}

/** Four tables, so that neighbours of one level do not wait for each other's count. */
const counts = new Int32Array(1024);

function histogram(data: Uint8Array): Int32Array {
  counts.fill(0);
  const view = wordView(data);
  const whole = data.length & ~3;
  for (let i = 0; i < whole; i += 4) {
    const word = view.getInt32(i, true);
    counts[word & 255]++;
    counts[256 | ((word >> 8) & 255)]++;
    counts[512 | ((word >> 16) & 255)]++;
    counts[768 | (word >>> 24)]++;
  }
  for (let i = whole; i < data.length; i++) counts[data[i]]++;
  for (let i = 256; i < 1024; i++) counts[i & 255] += counts[i];
  return counts.subarray(0, 256);
}
