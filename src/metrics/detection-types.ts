import type { Box, Detection, MaskInput } from '../core/types.js';

/** A detection to be scored. */
export interface ScoredObject extends Detection {
  /** Cropped to the pixels that `box` touches. Needed where masks are compared. */
  mask?: MaskInput;
}

/** A labelled object, or a region in which nothing is judged. */
export interface TrueObject {
  box: Box;
  /** Null marks a region that is ignored for every class. */
  classId: number | null;
  /** Cropped to the pixels that `box` touches. Needed where masks are compared, except of a region. */
  mask?: MaskInput;
  /** COCO's `iscrowd`: detections of its class that lie within it are neither hits nor misses. */
  crowd?: boolean;
  /** VOC's `difficult`: finding it is no hit, and not finding it no miss. */
  difficult?: boolean;
  /**
   * In square pixels, for the figures by size.
   * @default the area of what is compared
   */
  area?: number;
}

/**
 * How average precision is defined.
 * - `coco`: pycocotools' mean of 101 points.
 * - `voc`: the area under the curve, as in PASCAL VOC from 2010. `voc11`: VOC 2007's mean of 11 points.
 * - `yolov7`: YOLOv7's trapezoids. `yolov7-v5`: the same with its `--v5-metric` flag.
 */
export type DetectionProtocol = 'coco' | 'voc' | 'voc11' | 'yolov7' | 'yolov7-v5';

/** Options of `detectionMetrics`. */
export interface DetectionMetricsOptions {
  /**
   * Whose definition of average precision is followed.
   * @default 'coco'
   */
  protocol?: DetectionProtocol;
  /**
   * What IoU is taken of.
   * @default 'box'
   */
  compare?: 'box' | 'mask';
  /**
   * Up to 30 overlaps from 0.01 to 1, ascending.
   * @default 0.5 for VOC, and otherwise 0.5, 0.55, … 0.95
   */
  iouThresholds?: readonly number[];
  /**
   * How many of a photo's best detections count, in each class. pycocotools keeps 100.
   * @default all
   */
  maxDetections?: number;
}

/** Detection figures, as fractions. They are null where there is no true object. */
export interface DetectionFigures {
  /** Average precision, as a mean over the IoU thresholds. */
  ap: number | null;
  /** At IoU 0.5; null if that is not one of the thresholds. */
  ap50: number | null;
  /** At IoU 0.75; null if that is not one of the thresholds. */
  ap75: number | null;
  /** The recall of all detections, as a mean over the IoU thresholds. */
  averageRecall: number | null;
  /** At `scoreThreshold` and the first IoU threshold. */
  precision: number | null;
  /** At `scoreThreshold` and the first IoU threshold. */
  recall: number | null;
}

/** One class's detection figures. */
export interface ClassDetectionMetrics extends DetectionFigures {
  classId: number;
  /** How many true objects it has. */
  objects: number;
  /** The best precision at a recall of at least 0, 0.01, … 1, at the first IoU threshold. */
  curve: number[];
}

/** Detection figures as means over the classes that have a true object: `ap` is the mAP. */
export interface DetectionMetrics extends DetectionFigures {
  protocol: DetectionProtocol;
  iouThresholds: number[];
  /** The one score, of 1000 from 0 to 1, that gives the best mean F1. */
  scoreThreshold: number;
  /** The mAP of objects up to 32², from 32² to 96², and from 96² pixels. Only COCO defines it. */
  apBySize?: { small: number | null; medium: number | null; large: number | null };
  perClass: ClassDetectionMetrics[];
}
