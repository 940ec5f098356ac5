import type { Detection, Mask, Point, Size } from '../../core/types.js';
import type { RotatedBox } from '../../geometry/rotated-box.js';
import type { LetterboxTransform } from '../../image/letterbox-transform.js';
import type { Anchors, YoloFormat } from './formats.js';

/** A named point of an object, with a score from 0 to 1. */
export interface Keypoint extends Point {
  score: number;
}

/** A detection, with whatever else the model knows of the object. */
export interface DetectedObject extends Detection {
  /** From `-seg` models: the object's pixels, cropped to the pixels that `box` touches. */
  mask?: Mask;
  /** From `-pose` models, by name. */
  keypoints?: Record<string, Keypoint>;
  /** From `-obb` models. `box` is then the upright box round it. */
  rotatedBox?: RotatedBox;
}

/** Options of `decodeYolo`. */
export interface DecodeYoloOptions {
  /** How the export lays out its output. */
  format: YoloFormat;
  /** The size of the tensor that the model was given. */
  inputSize: Size;
  /**
   * Where the photo lay in that tensor, as `imagesToTensor` tells. Results are then in the photo's pixels.
   * @default results are in the tensor's pixels
   */
  transform?: LetterboxTransform;
  /**
   * Objects that score this or less are dropped.
   * @default 0.25
   */
  scoreThreshold?: number;
  /**
   * For non-maximum suppression, which end-to-end formats do not need.
   * @default 0.5
   */
  iouThreshold?: number;
  /**
   * Whether a box comes once for each class that passes the threshold, and not only for its best. YOLO's own
   * validation does this. End-to-end formats have chosen already.
   * @default false
   */
  multiLabel?: boolean;
  /**
   * Checked against the output. With two numbers a keypoint, `yolov8-pose` needs it.
   * @default told from the output's shape
   */
  classCount?: number;
  /** The keypoints' names. Needed by `-pose` formats. */
  keypoints?: readonly string[];
  /** Needed by `yolov7-raw`. */
  anchors?: Anchors;
}

/** A row that passed the threshold, in the input's pixels. */
export interface Candidate extends Detection {
  /** Mask coefficients, keypoints or an angle. Read on demand, since most candidates are suppressed. */
  extras?: () => Float32Array;
}
