import { argmax } from '../postprocess/activations.js';
import type { RankedClass } from './detection-ranking.js';
import { harmonicMean, linspace } from './statistics.js';

const SCORE_GRID = /* @__PURE__ */ linspace(0, 1, 1000);

interface OperatingPoint {
  score: number;
  perClass: { precision: number | null; recall: number | null }[];
}

/** The one score threshold with the best mean F1 at the first IoU threshold, as YOLOv7 picks it. */
export function bestOperatingPoint(classes: readonly RankedClass[], interpolates: boolean): OperatingPoint {
  const sweeps = classes.map((ranked) =>
    ranked.bySize[0].objects.length ? sweep(ranked, interpolates) : null,
  );
  const totalF1 = new Float64Array(SCORE_GRID.length);
  for (const { precision, recall } of sweeps.filter((found) => found !== null)) {
    for (let step = 0; step < totalF1.length; step++)
      totalF1[step] += harmonicMean(precision[step], recall[step]);
  }
  const best = argmax(totalF1);
  return {
    score: SCORE_GRID[best],
    perClass: sweeps.map((found) => ({
      precision: found?.precision[best] ?? null,
      recall: found?.recall[best] ?? null,
    })),
  };
}

/** Precision and recall at each score of the grid. */
function sweep(ranked: RankedClass, interpolates: boolean): Record<'precision' | 'recall', Float64Array> {
  const [{ hits, skips, objects }] = ranked.bySize;
  const scores = new Float64Array(hits.length);
  const found = new Int32Array(hits.length + 1);
  let judged = 0;
  for (let i = 0; i < hits.length; i++) {
    if (skips[i] & ~hits[i] & 1) continue;
    scores[judged] = ranked.scores[i];
    found[judged + 1] = found[judged] + (hits[i] & 1);
    judged++;
  }

  const precision = new Float64Array(SCORE_GRID.length);
  const recall = new Float64Array(SCORE_GRID.length);
  for (let step = SCORE_GRID.length - 1, kept = 0; step >= 0; step--) {
    while (kept < judged && scores[kept] >= SCORE_GRID[step]) kept++;
    if (kept === 0) {
      precision[step] = interpolates && judged > 0 ? 1 : 0;
      continue;
    }
    const next = interpolates && kept < judged ? kept + 1 : kept;
    const share = next > kept ? (scores[kept - 1] - SCORE_GRID[step]) / (scores[kept - 1] - scores[kept]) : 0;
    precision[step] = found[kept] / kept + share * (found[next] / next - found[kept] / kept);
    recall[step] = (found[kept] + share * (found[next] - found[kept])) / objects.length;
  }
  return { precision, recall };
}
