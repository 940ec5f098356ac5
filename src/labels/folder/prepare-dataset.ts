import { checkNumber, checkOptions } from '../../core/checks.js';
import { OrchardError } from '../../core/errors.js';
import type { Point } from '../../core/types.js';
import { boxToArray } from '../../geometry/box-formats.js';
import { boxArea, clipBox } from '../../geometry/box.js';
import { polygonLength } from '../../geometry/polygon-measures.js';
import { encodeClassPng } from '../class-png.js';
import { instancesOf, type Instance } from '../instances.js';
import { unique } from '../lists.js';
import { BACKGROUND, className, IGNORE, isObjectClass } from '../names.js';
import { maskClassesOf, rasterize } from '../rasterize.js';
import { round } from '../text.js';
import { listNote } from './notes.js';
import { createNamer, extension } from './paths.js';
import { hasPixelLabels } from './read-voc.js';
import { chooseValidation } from './training-split.js';
import type { LabeledPhoto, LabelSet, OutputFile } from './types.js';

/** Options of `prepareDataset`. */
export interface PrepareOptions {
  /**
   * Whose photos these are. It goes into the cards of the models that are trained on them.
   * @default ''
   */
  credit?: string;
  /**
   * The share of the photos to validate on, where the labels have no validation split of their own.
   * @default 0.15
   */
  validationShare?: number;
}

/** The layout that `orchard-train` reads. */
export interface PreparedDataset {
  /** Photos, class PNGs and, last, `dataset.json`. */
  files: Iterable<OutputFile>;
  train: number;
  val: number;
  classes: string[];
  maskClasses?: string[];
  /** Which photos were left out, and why. */
  notes: string[];
}

/** Lays a set out for training. It keeps the set's own splits, or else splits it by source photo. */
export function prepareDataset(set: LabelSet, options: PrepareOptions = {}): PreparedDataset {
  const { credit = '', validationShare = 0.15 } = checkOptions(options);
  const { photos, validation, notes } = splitForTraining(
    set,
    checkNumber('validationShare', validationShare, 0, 1),
  );
  const outlined = maskClassesOf(set);
  const maskClasses = outlined.length > 1 ? outlined : undefined;
  const nameOf = createNamer();
  const entries = photos.map((photo) => {
    const name = nameOf(photo.image);
    return {
      image: `images/${name}${extension(photo.image)}`,
      split: validation.has(photo) ? 'val' : 'train',
      mask: maskClasses && hasPixelLabels(set, photo) ? `masks/${name}.png` : undefined,
      objects: instancesOf(photo).flatMap((instance) => toObject(instance, photo)),
    };
  });
  const used = new Set(entries.flatMap(({ objects }) => objects.map((object) => object.class)));
  const classes = unique(set.classes.map(className)).filter((name) => used.has(name));

  function* files(): Iterable<OutputFile> {
    for (const [index, { image, mask }] of entries.entries()) {
      yield { path: image, photo: photos[index] };
      if (mask) yield { path: mask, content: classPng(photos[index], outlined) };
    }
    const index = { version: 1, rendered: false, credit, classes, maskClasses, photos: entries };
    yield { path: 'dataset.json', content: `${JSON.stringify(index)}\n` };
  }
  return {
    files: files(),
    train: photos.length - validation.size,
    val: validation.size,
    classes,
    maskClasses,
    notes,
  };
}

function splitForTraining(set: LabelSet, share: number) {
  const present = set.photos.filter(({ pixels }) => pixels !== 'missing');
  const hasTrain = present.some(({ split }) => split === 'train');
  const isKept = ({ split }: LabeledPhoto): boolean =>
    hasTrain ? split === 'train' || split === 'val' : split !== 'test';
  const photos = present.filter(isKept);
  if (photos.length === 0) throw new OrchardError('INVALID_LABELS', 'found no labelled photo to train on');
  const own = photos.filter(({ split }) => split === 'val');
  return {
    photos,
    validation: own.length > 0 && own.length < photos.length ? new Set(own) : chooseValidation(photos, share),
    notes: listNote(
      'Photos outside the train and val splits, left out',
      present.filter((photo) => !isKept(photo)).map(({ image }) => image),
    ),
  };
}

function toObject(instance: Instance, photo: LabeledPhoto) {
  const { label, keypoints, lines, semantic, crowd, difficult } = instance;
  const box = clipBox(instance.box, photo);
  if (semantic || className(label) === BACKGROUND || boxArea(box) === 0) return [];
  const [head, root] = [keypoints.get('head'), keypoints.get('root')];
  const across = lines.find((line) => line.label === 'width');
  const pair = ({ x, y }: Point): number[] => [round(x), round(y)];
  return {
    class: isObjectClass(label) && !crowd && !difficult ? className(label) : null,
    box: boxToArray(box, 'xyxy').map((edge) => round(edge)),
    ...(head && root && { head: pair(head), root: pair(root) }),
    ...(across && { width: round(polygonLength(across.points, { closed: false })) }),
  };
}

/** Fruit that has only a box must not be learnt as background, so what no outline covers there is ignored. */
function classPng(photo: LabeledPhoto, classes: string[]): Uint8Array {
  const boxes = classes.includes('fruit') ? [] : photo.shapes.filter(({ label }) => label === 'fruit');
  const shapes = [...boxes.map((shape) => ({ ...shape, label: IGNORE })), ...photo.shapes];
  return encodeClassPng(rasterize({ ...photo, shapes }, { classes }));
}
