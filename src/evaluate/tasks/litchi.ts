import { LITCHI_CLASSES } from '../../labels/from-results.js';
import { IGNORE, pixelClassName } from '../../labels/names.js';
import { rasterize } from '../../labels/rasterize.js';
import { summarizeParts } from '../../metrics/accumulator.js';
import { cutPointMetric, judgeCuts } from '../../metrics/cut-points.js';
import { errorsByScore, type Outcome } from '../../metrics/errors-by-score.js';
import { ratio, sum } from '../../metrics/statistics.js';
import { formatValue, histogram } from '../figures.js';
import { predictedCuts, trueCuts } from './cuts.js';
import { errorRates, tally, type Scorer } from './scorer.js';
import { paintPrediction, segmentationScorer, type PixelPart } from './segmentation.js';
import { stalkCoverage, woodCoverage } from './wood.js';

type Share = [part: number, whole: number];

interface Part extends PixelPart {
  stalk: Share;
  wood: Share;
  cuts: number[];
  outcomes: Outcome[];
}

/** The litchi paper scores these two. */
const CLASSES = /* @__PURE__ */ LITCHI_CLASSES.slice(0, 2);

/** Without `hasCuts`, the labels say nothing of where to cut, and cuts are not judged. */
export function litchiScorer(hasCuts: boolean): Scorer<Part> {
  const pixels = segmentationScorer(CLASSES);
  const cutMetric = cutPointMetric();
  return {
    knows: (label) => [...LITCHI_CLASSES, 'cut'].includes(pixelClassName(label)),
    measure(truth, predicted) {
      // An ignored region holds wherever it stands among the shapes.
      const shapes = truth.shapes.toSorted((a, b) => Number(a.label === IGNORE) - Number(b.label === IGNORE));
      const classMap = rasterize({ ...truth, shapes }, { classes: CLASSES });
      const branch = paintPrediction(predicted, CLASSES);
      const part = pixels.compare(classMap, branch);
      const [cuts, zones] = [hasCuts ? predictedCuts(predicted) : [], trueCuts(truth)];
      const { judged: outcomes, missed } = judgeCuts(cuts, zones);
      const wrong = outcomes.filter((outcome) => outcome.wrong).length;
      const stalk = stalkCoverage(truth, branch);
      const recall = ratio(...stalk);
      const branches = recall === null ? part.summary : `stalk recall ${formatValue(recall)}`;
      return {
        ...part,
        stalk,
        wood: woodCoverage(truth, classMap, branch),
        cuts: cutMetric.measure(cuts, zones),
        outcomes,
        fault: missed + wrong + (recall === null ? part.fault : 1 - recall),
        summary: [tally({ uncut: missed, 'wrongly cut': wrong }), branches].filter(Boolean).join('; '),
      };
    },
    figures: (parts) => (sample) => {
      const drawn = sample.map((photo) => parts[photo]);
      const share = (name: 'stalk' | 'wood') =>
        ratio(sum(drawn.map((part) => part[name][0])), sum(drawn.map((part) => part[name][1])));
      const { recall, precision } = summarizeParts(
        cutMetric,
        drawn.map(({ cuts }) => cuts),
      );
      return {
        stalkRecall: share('stalk'),
        woodPrecision: share('wood'),
        cutRecall: recall,
        cutPrecision: precision,
        ...pixels.figures(parts)(sample),
        ...errorRates(drawn.flatMap(({ outcomes }) => outcomes)),
      };
    },
    details(parts) {
      const details = pixels.details(parts);
      const recalls = histogram(
        "Each photo's stalk recall",
        'fraction',
        1,
        parts.map(({ stalk }) => ratio(...stalk)),
      );
      return {
        ...details,
        histograms: [recalls, ...details.histograms],
        errorsByScore: errorsByScore(parts.flatMap(({ outcomes }) => outcomes)),
      };
    },
    notes: () => (hasCuts ? [] : ['The labels have no cut or cluster, so cuts are not judged']),
  };
}
