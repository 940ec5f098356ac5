import type { Annotation } from '../labels/types.js';
import type { BootstrapOptions, Interval } from '../metrics/bootstrap.js';
import type { DetectionMetrics, DetectionMetricsOptions } from '../metrics/detection-types.js';
import type { ErrorsByScore } from '../metrics/errors-by-score.js';
import type { LatencyMetrics } from '../metrics/latency.js';
import type { SegmentationMetrics } from '../metrics/segmentation.js';

/** What is scored: one of the two pipelines, or any detector or segmenter. */
export type EvaluationTask = 'dragon-fruit' | 'litchi' | 'detection' | 'segmentation';

/** Options of `createEvaluator`. `protocol` is `yolov7` by default for dragon fruit, as in its paper. */
export interface EvaluatorOptions extends BootstrapOptions, Omit<DetectionMetricsOptions, 'iouThresholds'> {
  /**
   * The model's class names, by id.
   * @default unknown
   */
  predictedClasses?: readonly string[];
  /**
   * New names for classes, of labels and predictions alike. The key `*` stands for every other class.
   * @default none
   */
  rename?: Readonly<Record<string, string>>;
  /**
   * Detections that score less are left out of the confusion matrix, the errors by score and the worst cases.
   * @default 0.25 for `detection`, and otherwise 0
   */
  minScore?: number;
  /**
   * How many of the worst photos to keep.
   * @default 12
   */
  worstCount?: number;
}

/** A fraction runs from 0 to 1. */
export type Unit = 'fraction' | 'degrees' | 'pixels';

/** One headline number. It is null where the labels hold nothing to measure it on. */
export interface Figure {
  label: string;
  unit: Unit;
  value: number | null;
  interval?: Interval;
}

/** Counts in equal bins from 0 to `max`. The last bin also holds what lies beyond. */
export interface Histogram {
  label: string;
  unit: Unit;
  max: number;
  counts: number[];
}

/** `counts[true class][predicted class]`. For objects, the last class is `none`: missed, or falsely found. */
export interface Confusion {
  classes: string[];
  counts: number[][];
}

/** A photo on which the model did badly. */
export interface WorstCase {
  truth: Annotation;
  predicted: Annotation;
  /** What went wrong, in words. */
  summary: string;
}

/** What a task tells beside its headline figures. */
export interface EvaluationDetails {
  /** Names by the class ids of `detection` and `segmentation`. */
  classes: string[];
  confusion: Confusion;
  histograms: Histogram[];
  detection?: DetectionMetrics;
  segmentation?: SegmentationMetrics;
  errorsByScore?: ErrorsByScore;
}

/** How well predictions agree with labels, as plain data. */
export interface Evaluation extends EvaluationDetails {
  version: 1;
  task: EvaluationTask;
  photos: number;
  /** The share of resampled figures that each interval holds. */
  confidence: number;
  figures: Record<string, Figure>;
  /** Only if the photos were timed. */
  latency?: LatencyMetrics;
  /** The worst first. */
  worst: WorstCase[];
  /** What was left out or assumed. */
  notes: string[];
}
