import { toNdArray } from '../../core/grid.js';
import { boxIoU } from '../../geometry/box-overlap.js';
import { instancesOf, type Instance } from '../../labels/instances.js';
import { IGNORE } from '../../labels/names.js';
import { paintCropped } from '../../labels/paint.js';
import type { Annotation } from '../../labels/types.js';
import { rankByClass, resampleClass, type MatchedPhoto } from '../../metrics/detection-ranking.js';
import { summarizeDetections } from '../../metrics/detection-summary.js';
import type {
  DetectionMetrics,
  DetectionMetricsOptions,
  ScoredObject,
  TrueObject,
} from '../../metrics/detection-types.js';
import { detectionMetric, detectionSettings } from '../../metrics/detection.js';
import { matchObjects } from '../../metrics/match-objects.js';
import { summarizeParts } from '../../metrics/accumulator.js';
import { histogram } from '../figures.js';
import type { EvaluationDetails } from '../types.js';

/** A detection and the true object at its place, whatever their classes. */
export interface Pair {
  predicted: Instance;
  truth?: Instance;
}

/** What is kept of one photo's objects. */
export interface ObjectPart {
  matched: MatchedPhoto[];
  /** A true and a predicted class id for each detection and each miss. */
  cells: [truth: number, predicted: number][];
  ious: number[];
}

/** What the two tasks that find objects share: AP, the confusion matrix, and pairs of objects. */
export interface ObjectScorer {
  measure(truth: Annotation, predicted: Annotation): { part: ObjectPart; pairs: Pair[]; missed: number };
  resampler(parts: ObjectPart[]): (sample: number[]) => DetectionMetrics;
  details(parts: ObjectPart[]): EvaluationDetails;
}

export function createObjectScorer(
  classes: string[],
  options: DetectionMetricsOptions,
  minScore: number,
): ObjectScorer {
  const settings = detectionSettings(options);
  const metric = detectionMetric(options);
  const idOf = (object?: Instance): number => (object ? classes.indexOf(object.label) : classes.length);
  return {
    measure(truth, predicted) {
      const labelled = objectsOf(truth, classes, settings.compare);
      const found = objectsOf(predicted, classes, settings.compare).filter(
        (object): object is Placed & ScoredObject => object.classId !== null,
      );
      const { judged, missed } = matchObjects(
        found.filter(({ score }) => score >= minScore).map((object) => ({ ...object, classId: 0 })),
        labelled.map((object) => ({ ...object, classId: object.classId === null ? null : 0 })),
        settings,
      );
      const part: ObjectPart = {
        matched: metric.measure(found, labelled),
        cells: [...judged, ...missed.map((object) => ({ truth: object, predicted: undefined }))].map(
          (pair) => [idOf(pair.truth), idOf(pair.predicted)],
        ),
        ious: judged.flatMap((pair) => (pair.truth ? boxIoU(pair.truth.box, pair.predicted.box) : [])),
      };
      return { part, pairs: judged, missed: missed.length };
    },
    resampler(parts) {
      const ranked = rankByClass(parts.flatMap(({ matched }) => matched));
      return (sample) => {
        const copies = new Int32Array(parts.length);
        for (const photo of sample) copies[photo]++;
        return summarizeDetections(
          ranked.map((one) => resampleClass(one, copies)),
          settings,
        );
      };
    },
    details(parts) {
      const names = [...classes, 'none'];
      const counts = names.map(() => names.map(() => 0));
      for (const [truth, predicted] of parts.flatMap(({ cells }) => cells)) counts[truth][predicted]++;
      return {
        classes,
        detection: summarizeParts(
          metric,
          parts.map(({ matched }) => matched),
        ),
        confusion: { classes: names, counts },
        histograms: [
          histogram(
            'IoU of the boxes that found an object',
            'fraction',
            1,
            parts.flatMap(({ ious }) => ious),
          ),
        ],
      };
    },
  };
}

type Placed = Instance & TrueObject & { score: number };

function objectsOf(annotation: Annotation, classes: string[], compare: 'box' | 'mask'): Placed[] {
  return instancesOf(annotation).flatMap((instance): Placed[] => {
    const { label, semantic, outlines, score = 1 } = instance;
    const classId = label === IGNORE ? null : classes.indexOf(label);
    if (semantic || classId === -1) return [];
    const object = { ...instance, classId, score };
    if (compare === 'box') return [object];
    const { grid, box } = paintCropped(
      outlines.length > 0 ? outlines : [{ kind: 'box', box: instance.box }],
      annotation,
    );
    return [{ ...object, box, mask: toNdArray(grid) }];
  });
}
