import type { Interpolation } from '../../image/resize.js';
import type { Anchors, YoloFormat } from '../../postprocess/yolo/formats.js';

/** Which stage a model makes. YOLO's `-seg`, `-pose` and `-obb` models are detectors. */
export type Task = 'detection' | 'segmentation' | 'classification';

/** The order of a tensor's axes. */
export type TensorLayout = 'NCHW' | 'NHWC';

/** A common `mean` and `std`: 0 to 1, ImageNet's statistics, -1 to 1, or bytes as they are. */
export type Scaling = 'unit' | 'imagenet' | 'signed' | 'raw';

/** What a segmenter or classifier gives: a score for each class, or the class ids themselves. */
export type ScoreFormat = 'logits' | 'probabilities' | 'labels';

/** How a photo becomes the model's input. */
export interface InputCard {
  /**
   * In pixels.
   * @default the model's own; if dynamic, 640 to detect, 512 to segment and 224 to classify
   */
  width: number;
  /** As `width`. */
  height: number;
  /** @default told from the input's shape */
  layout: TensorLayout;
  /** @default 'rgb'; 'bgr' for YOLOX */
  order: 'rgb' | 'bgr';
  /**
   * The tensor holds (byte - mean) / std, channel by channel in `order`.
   * @default 0 to 1 for YOLO, and bytes for YOLOX and uint8 inputs. Other models must state it
   */
  mean: readonly number[];
  /** See `mean`. */
  std: readonly number[];
  /**
   * `letterbox` and `top-left` keep the shape and pad with 114; `crop`, for classifiers, cuts the longer side.
   * @default 'letterbox' to detect, 'top-left' for YOLOX, otherwise 'stretch'
   */
  fit: 'letterbox' | 'top-left' | 'stretch' | 'crop';
  /**
   * As in `resize`, but `area` is linear when enlarging.
   * @default 'linear' to detect, otherwise 'area'
   */
  interpolation: Interpolation;
  /**
   * Whether a letterbox scales a small image up, or the longer side in pixels up to which it does. With
   * `stride`, the model runs at the size that results.
   * @default true
   */
  enlarge?: boolean | number;
  /** For a model of dynamic size: pad only to the next multiple of this. */
  stride?: number;
  /** The side of the square crops that it was trained on, as a multiple of the object's longer side. */
  cropScale?: number;
  /**
   * The most crops in one run, for a model of dynamic batch size.
   * @default as many as make a megapixel, from 1 to 32
   */
  maxBatch?: number;
}

/** How the model's output is read. */
export interface OutputCard {
  /** @default told from the outputs, where only one format fits them */
  format?: YoloFormat | ScoreFormat;
  /**
   * Of a segmenter's output.
   * @default told from its shape, or else the input's
   */
  layout?: TensorLayout;
  /**
   * Detections that score this or less are dropped.
   * @default 0.25
   */
  scoreThreshold?: number;
  /**
   * For non-maximum suppression.
   * @default 0.5; 0.7 for Ultralytics exports
   */
  iouThreshold?: number;
  /**
   * As in `decodeYolo`.
   * @default false
   */
  multiLabel?: boolean;
  /** The keypoints' names, for a model that gives some. */
  keypoints?: readonly string[];
  /** Needed by `yolov7-raw`. */
  anchors?: Anchors;
}

/** All that is needed to use a model. It is stored as JSON under the ONNX metadata key `orchard_vision`. */
export interface ModelCard {
  version: 1;
  name?: string;
  task: Task;
  /** Names by class id. A segmenter's first is the background. */
  classes?: readonly string[];
  input: InputCard;
  output: OutputCard;
  /** Notes for people, such as the data, its credit and measured accuracy. */
  about?: Record<string, unknown>;
}

/** Any part of a card. It overrides what the model states. */
export interface CardOptions extends Partial<Omit<ModelCard, 'input'>> {
  input?: Partial<InputCard> & {
    /** Short for `mean` and `std`. */
    scaling?: Scaling;
  };
}
