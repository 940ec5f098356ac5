import TinyQueue from 'tinyqueue';
import { checkChoice, checkNumber, checkOptions } from '../core/checks.js';
import { OrchardError } from '../core/errors.js';
import type { Detection } from '../core/types.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { toCandidates, type NmsOptions } from './suppression.js';

/** Options of `softNms`. */
export interface SoftNmsOptions extends NmsOptions {
  /**
   * What a score is multiplied by: exp(−overlap² / sigma), or 1 − overlap once that passes `iouThreshold`.
   * @default 'gaussian'
   */
  decay?: 'gaussian' | 'linear';
  /**
   * The width of the Gaussian decay.
   * @default 0.5
   */
  sigma?: number;
  /**
   * Detections whose score falls below this are dropped.
   * @default 0.001
   */
  minScore?: number;
}

/** Boxes in one pile all decay each other, which takes quadratic time. */
const MAX_DETECTIONS = 30_000;

/**
 * Lowers the scores of overlapping detections instead of dropping them, so that fruit in a tight cluster survive
 * (Bodla and others, "Soft-NMS: improving object detection with one line of code", 2017). Returns copies with their
 * new scores, best first. It takes at most 30,000 detections.
 */
export function softNms<Item extends Detection>(
  detections: readonly Item[],
  options: SoftNmsOptions = {},
): Item[] {
  if (detections?.length > MAX_DETECTIONS) {
    const message = `detections: expected at most ${MAX_DETECTIONS} for soft NMS, got ${detections.length}`;
    throw new OrchardError('LIMIT_EXCEEDED', message);
  }
  const isLinear =
    checkChoice('decay', checkOptions(options).decay ?? 'gaussian', ['gaussian', 'linear']) === 'linear';
  const sigma = checkNumber('sigma', options.sigma ?? 0.5, Number.EPSILON);
  const minScore = checkNumber('minScore', options.minScore ?? 0.001, 0);
  const { costs, grid, iouThreshold, metric, maxDetections } = toCandidates(
    detections,
    options,
    ({ box }) => box,
  );

  const scores = costs.map((cost) => -cost);
  const decayNeighbor = (kept: number, other: number, shared: number) => {
    if (scores[other] < minScore) return false;
    const overlap = overlapRatio(metric, grid.area(kept), grid.area(other), shared);
    if (!isLinear) scores[other] *= Math.exp(-(overlap * overlap) / sigma);
    else if (overlap > iouThreshold) scores[other] *= 1 - overlap;
    return false;
  };
  // The queue goes by the scores that its entries came in with. Numbers alone keep it in the cache.
  const queued = scores.slice();
  const indices = detections.map((_, index) => index);
  for (const index of indices) grid.add(index);
  const queue = new TinyQueue(indices, (a, b) => queued[b] - queued[a] || a - b);

  const kept: Item[] = [];
  for (let index = queue.pop(); index !== undefined && kept.length < maxDetections; index = queue.pop()) {
    const score = scores[index];
    if (score < minScore) continue;
    if (score < queued[index]) {
      queued[index] = score;
      queue.push(index);
    } else {
      kept.push({ ...detections[index], score });
      scores[index] = -Infinity;
      grid.some(index, decayNeighbor);
    }
  }
  return kept;
}
