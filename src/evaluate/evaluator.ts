import { checkInteger, checkList, checkNumber, checkOptions } from '../core/checks.js';
import { invalidArgument, OrchardError } from '../core/errors.js';
import { listNote } from '../labels/folder/notes.js';
import { checkAnnotation } from '../labels/instances.js';
import { isObjectClass } from '../labels/names.js';
import type { Annotation, AnnotationSet, Shape } from '../labels/types.js';
import { bootstrap } from '../metrics/bootstrap.js';
import { latencyMetrics, type FrameTime } from '../metrics/latency.js';
import { chooseScorer } from './choose-scorer.js';
import { isClassed, relabel } from './class-names.js';
import { FIGURES } from './figures.js';
import type { Scorer, Verdict } from './tasks/scorer.js';
import type { Evaluation, EvaluationTask, EvaluatorOptions, Figure, WorstCase } from './types.js';

/** Scores photos one by one. It keeps a few numbers for each, and the shapes of the worst. */
export interface Evaluator {
  /** Adds one photo: its labels, the shapes that were predicted for it, and perhaps how long that took. */
  add(truth: Annotation, predicted: readonly Shape[], time?: FrameTime): void;
  compute(): Evaluation;
}

/** An evaluator for one task. `labels` tells it the classes; only the photos given to `add` are scored. */
export function createEvaluator(
  task: EvaluationTask,
  labels: AnnotationSet,
  options: EvaluatorOptions = {},
): Evaluator {
  const {
    worstCount = 12,
    confidence = 0.95,
    minScore = task === 'detection' ? 0.25 : 0,
    predictedClasses = [],
  } = checkOptions(options);
  checkList('labels.photos', labels?.photos);
  checkInteger('worstCount', worstCount, 0);
  const { scorer, names } = chooseScorer(task, labels, options, checkNumber('minScore', minScore));
  checkOverlap(predictedClasses.map(names.ofPrediction), scorer, labels);

  const parts: Verdict[] = [];
  const times: FrameTime[] = [];
  const predictedLabels = new Set<string>();
  const scored: string[] = [];
  let worst: (WorstCase & Verdict)[] = [];
  return {
    add(labelled, shapes, time) {
      const truth = relabel(checkAnnotation(labelled), names.ofTruth);
      const { image, width, height } = truth;
      const predicted = relabel(
        { image, width, height, shapes: checkShapes(shapes, truth) },
        names.ofPrediction,
      );
      const part = scorer.measure(truth, predicted);
      parts.push(part);
      if (truth.shapes.some(({ score }) => score !== undefined)) scored.push(image);
      if (time) times.push(time);
      for (const shape of predicted.shapes) if (isClassed(shape)) predictedLabels.add(shape.label);
      if (part.fault === 0) return;
      const shown = predicted.shapes.filter(({ score = 1 }) => score >= minScore);
      worst.push({
        truth,
        predicted: { ...predicted, shapes: shown },
        fault: part.fault,
        summary: part.summary,
      });
      worst = worst.sort((a, b) => b.fault - a.fault).slice(0, worstCount);
    },
    compute() {
      if (predictedClasses.length === 0) checkOverlap([...predictedLabels], scorer, labels);
      const unknown = [...predictedLabels].filter((label) => isObjectClass(label) && !scorer.knows(label));
      return {
        version: 1,
        task,
        photos: parts.length,
        confidence,
        figures: figuresOf(scorer, parts, options),
        ...scorer.details(parts),
        ...(times.length > 0 && { latency: latencyMetrics(times) }),
        worst: worst.map(({ truth, predicted, summary }) => ({ truth, predicted, summary })),
        notes: [
          ...listNote('Classes matched by number', [...names.numbered]),
          ...listNote('Predicted classes that the labels lack, left out', unknown),
          ...listNote('Labels that hold scores, and may be uncorrected predictions', scored),
          ...(scorer.notes?.(parts) ?? []),
        ],
      };
    },
  };
}

function figuresOf(scorer: Scorer, parts: Verdict[], options: EvaluatorOptions): Record<string, Figure> {
  const score = scorer.figures(parts) as (sample: number[]) => Record<string, number | null>;
  const photos = [...parts.keys()];
  const intervals = bootstrap(photos, score, options);
  const figures = Object.entries(score(photos)).map(([name, value]) => {
    const [label, unit] = FIGURES[name as keyof typeof FIGURES];
    return [name, { label, unit, value, ...(intervals[name] && { interval: intervals[name] }) }];
  });
  return Object.fromEntries(figures);
}

function checkShapes(shapes: readonly Shape[], { image, width, height }: Annotation): Shape[] {
  for (const shape of checkList('predicted', shapes)) {
    if (shape?.kind === 'mask' && (shape.rle.width !== width || shape.rle.height !== height)) {
      throw invalidArgument(`${image}: predicted mask`, `the labels' size, ${width}×${height}`, shape.rle);
    }
  }
  return [...shapes];
}

/** With no class in common every figure would be 0, which says nothing of the model. */
function checkOverlap(predicted: string[], scorer: Scorer, { classes }: AnnotationSet): void {
  const names = predicted.filter(isObjectClass);
  if (names.length === 0 || names.some((name) => scorer.knows(name))) return;
  const [found, labelled] = [names, classes.filter(isObjectClass)].map((list) => list.slice(0, 20));
  throw new OrchardError(
    'INVALID_LABELS',
    `no predicted class (${found.join(', ')}) is among the labelled ones (${labelled.join(', ')}); rename them, as with --rename ${found[0]}=${labelled[0]}`,
  );
}
