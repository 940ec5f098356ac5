import type { NdArray } from 'ndarray';
import type { ImageInput, Point } from '../core/types.js';
import type { DetectedObject, Keypoint } from '../postprocess/yolo/types.js';

export type { Keypoint };

/** Options of anything that runs a model. */
export interface RunOptions {
  /** Rejects the call with the signal's reason once it is aborted. */
  signal?: AbortSignal;
}

/** What a stage may tell a pipeline about itself. A plain function need tell nothing. */
export interface StageInfo {
  /** Class names, by class id. */
  classes?: readonly string[];
  /** The side of the square crops that the model was trained on, as a multiple of the object's longer side. */
  cropScale?: number;
}

/** Finds objects in an image, best first, in the image's pixels. */
export type Detector = ((image: ImageInput, options?: RunOptions) => Promise<DetectedObject[]>) & StageInfo;

/** What a segmenter makes of one crop. */
export interface Segmentation {
  /** The class id of each pixel, at the crop's size. 0 is background. */
  mask: NdArray<Uint8Array>;
  /** The probability of the class that `mask` has at a point of the crop. */
  confidenceAt?: (point: Point) => number;
  /** Keypoints by name, in the crop's pixels, from models that give some. */
  keypoints?: Record<string, Keypoint>;
}

/** Segments each of a batch of crops, or of whole images. */
export type Segmenter = ((crops: readonly ImageInput[], options?: RunOptions) => Promise<Segmentation[]>) &
  StageInfo;

/** A crop's most likely class, and that class's probability. */
export interface Classification {
  classId: number;
  score: number;
}

/** Classifies each of a batch of crops. */
export type Classifier = ((crops: readonly ImageInput[], options?: RunOptions) => Promise<Classification[]>) &
  StageInfo;
