import type { Box, Point, Size } from '../core/types.js';

/** A mask as COCO's run lengths: down each column from the left, background first. */
export interface Rle extends Size {
  counts: number[];
}

/** Where a shape lies, in the photo's pixels. Points count from the first pixel's centre, boxes from its corner. */
export type Geometry =
  | { kind: 'box'; box: Box }
  | { kind: 'polygon'; points: Point[] }
  | { kind: 'circle'; center: Point; radius: number }
  | { kind: 'line'; points: Point[]; width?: number }
  | { kind: 'point'; point: Point; hidden?: boolean }
  | { kind: 'mask'; rle: Rle };

/** What a label says of its object, beside where it is. */
export interface Traits {
  /** The class, or a point's name. `ignore` marks a region in which nothing is judged. */
  label: string;
  /** A prediction's score, from 0 to 1. */
  score?: number;
  /** COCO's `iscrowd`: many objects under one label. */
  crowd?: boolean;
  /** VOC's `difficult`: neither a hit nor a miss. */
  difficult?: boolean;
  /** Marks pixels of a class, as a class PNG does, and not one object. */
  semantic?: boolean;
  /** COCO's `area`, in square pixels. */
  area?: number;
}

/** One drawn shape. */
export type Shape = Geometry &
  Traits & {
    /** Shapes with one label and group are one object, and the group's points are its keypoints. */
    group?: number;
    description?: string;
  };

/** The labels of one photo, or the predictions for it, as plain data. Its size is the photo's as displayed. */
export interface Annotation extends Size {
  /** The photo's path, as the label file gives it. */
  image: string;
  /** Later shapes paint over earlier ones. */
  shapes: Shape[];
  /** Whether its pixels were labelled by a class PNG. Its boxes then say nothing of pixels. */
  hasClassMap?: boolean;
  /** COCO's image id. */
  id?: number | string;
}

/** Annotations, and the names that their files number. */
export interface AnnotationSet<Photo extends Annotation = Annotation> {
  photos: Photo[];
  /** Class names, in the order of their ids. */
  classes: string[];
  /** COCO's category id of each class. */
  categoryIds?: number[];
}

/** A label file's text, or its bytes in UTF-8. */
export type LabelText = string | Uint8Array;

/** Options of the label parsers. */
export interface ParseOptions {
  /**
   * The file's name, for error messages.
   * @default 'labels'
   */
  file?: string;
}
