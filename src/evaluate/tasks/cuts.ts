import type { Box } from '../../core/types.js';
import { boxCenter } from '../../geometry/half-pixel.js';
import { IGNORE } from '../../labels/names.js';
import { boundsOf } from '../../labels/outline.js';
import type { Annotation } from '../../labels/types.js';
import type { ScoredCut, TrueCuts } from '../../metrics/cut-points.js';
import { linesOf } from './wood.js';

// In pixels. The half reaches to the far side of the last pixel.
const CUT_REACH = 15.5;
const STALK_REACH = 10.5;
const CLUSTER_MARGIN = 100;

/** Each cluster takes one cut: on its labelled stretch or, where that is hidden, on any stalk near it. */
export function trueCuts(truth: Annotation): TrueCuts {
  const cuts = linesOf(truth, 'cut');
  const stalks = linesOf(truth, 'stalk', 'branch').map(({ points }) => points);
  const hidden = truth.shapes.filter(
    ({ label, group }) => label === 'cluster' && !cuts.some((cut) => cut.group === group),
  );
  return {
    zones: [
      ...cuts.map(({ points }) => ({ paths: [points], reach: CUT_REACH })),
      ...hidden.map((cluster) => ({
        paths: stalks,
        reach: STALK_REACH,
        within: grow(boundsOf(cluster)),
        optional: true,
      })),
    ],
    ignore: truth.shapes.filter(({ label }) => label === IGNORE).map(boundsOf),
  };
}

/** A cut is a point, or the middle of a short line. */
export function predictedCuts({ shapes }: Annotation): ScoredCut[] {
  return shapes
    .filter(({ label }) => label === 'cut')
    .map((cut) => ({ point: boxCenter(boundsOf(cut)), score: cut.score ?? 1 }));
}

function grow({ x1, y1, x2, y2 }: Box): Box {
  return {
    x1: x1 - CLUSTER_MARGIN,
    y1: y1 - CLUSTER_MARGIN,
    x2: x2 + CLUSTER_MARGIN,
    y2: y2 + CLUSTER_MARGIN,
  };
}
