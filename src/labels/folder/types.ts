import type { Size } from '../../core/types.js';
import type { Annotation, AnnotationSet } from '../types.js';

/** `voc` is PASCAL VOC's XML files, class PNGs, or both. */
export type LabelFormat = 'labelme' | 'coco' | 'voc' | 'yolo';

/** A part of a data set. */
export type Split = 'train' | 'val' | 'test';

/** A folder of photos and labels. Only the files that it lists are ever read. */
export interface LabelSource {
  /** Paths within the folder, with forward slashes. */
  files: readonly string[];
  read(path: string): Promise<Uint8Array>;
  /** A photo's size as displayed, with its EXIF orientation applied. */
  photoSize(path: string): Promise<Size>;
}

/** An annotation in a folder. Its `image` is the photo's path there, where there is a photo. */
export interface LabeledPhoto extends Annotation {
  /** Where the pixels are: in the file `image`, or within the LabelMe file `labelFile`. */
  pixels: 'file' | 'embedded' | 'missing';
  labelFile?: string;
  split?: Split;
}

/** All that a folder's labels say. */
export interface LabelSet extends AnnotationSet<LabeledPhoto> {
  format: LabelFormat;
  /** They are left out of `photos`, except in YOLO's format, where such a photo shows no object. */
  photosWithoutLabels: string[];
  /** They are in `photos` if the labels tell the photo's size. */
  labelsWithoutPhotos: string[];
}

/** Options of `readLabels`. */
export interface ReadLabelsOptions {
  /** @default told from the files */
  format?: LabelFormat;
  /**
   * Class names by id, for YOLO files and class PNGs (background first).
   * @default those of data.yaml, classes.txt, class_names.txt, labels.txt or labelmap.txt
   */
  classes?: readonly string[];
  /**
   * Reads predictions: they may have scores, and take photos' sizes and ids from these labels.
   * @default the files are labels
   */
  truth?: LabelSet;
}

/** A file to write: its content, or the photo to copy. Its path never leaves the folder. */
export type OutputFile =
  { path: string; content: string | Uint8Array } | { path: string; photo: LabeledPhoto };

export const LABEL_FORMATS: readonly LabelFormat[] = ['labelme', 'coco', 'voc', 'yolo'];
export const SPLITS: readonly Split[] = ['train', 'val', 'test'];
