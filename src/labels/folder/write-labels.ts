import { checkChoice } from '../../core/checks.js';
import { encodeClassPng } from '../class-png.js';
import { formatCoco } from '../coco/format.js';
import { namesIn } from '../exported-objects.js';
import { isOutline } from '../instances.js';
import { formatLabelMe } from '../labelme/format.js';
import { groupBy, unique } from '../lists.js';
import { BACKGROUND, className, isObjectClass } from '../names.js';
import { rasterize } from '../rasterize.js';
import { formatVocXml } from '../voc/xml.js';
import { formatYoloConfig } from '../yolo/config.js';
import { formatYolo } from '../yolo/format.js';
import { createNamer, extension } from './paths.js';
import {
  LABEL_FORMATS,
  type LabeledPhoto,
  type LabelFormat,
  type LabelSet,
  type OutputFile,
} from './types.js';

/** A photo under its new name. */
interface Named extends LabeledPhoto {
  name: string;
  /** Its split's folder with a slash, or nothing. */
  folder: string;
  original: LabeledPhoto;
}

/** The files of a set in another format, one at a time. Photos that share a name are numbered. */
export function writeLabels(set: LabelSet, format: LabelFormat): Iterable<OutputFile> {
  const nameOf = createNamer();
  const photos = set.photos.map((original) => {
    const name = nameOf(original.image);
    const image = name + extension(original.image);
    return { ...original, name, image, folder: original.split ? `${original.split}/` : '', original };
  });
  // Only class PNGs give the background a number.
  const listed =
    set.format === 'voc' ? set.classes.filter((name) => className(name) !== BACKGROUND) : set.classes;
  const writers = { labelme: labelMeFiles, coco: cocoFiles, voc: vocFiles, yolo: yoloFiles };
  return writers[checkChoice('format', format, LABEL_FORMATS)](photos, { ...set, classes: listed });
}

function* labelMeFiles(photos: Named[], set: LabelSet): Iterable<OutputFile> {
  for (const photo of photos) {
    yield* copyOf(photo, photo.folder);
    yield { path: `${photo.folder}${photo.name}.json`, content: formatLabelMe(photo) };
  }
  yield listFile('labels.txt', namesIn(set).classes);
}

function* cocoFiles(photos: Named[], set: LabelSet): Iterable<OutputFile> {
  const { classes } = namesIn(set);
  for (const [folder, members] of groupBy(photos, (photo) => photo.folder)) {
    for (const photo of members) yield* copyOf(photo, folder);
    yield {
      path: `${folder}_annotations.coco.json`,
      content: formatCoco({ ...set, classes, photos: members }),
    };
  }
}

function* vocFiles(photos: Named[], set: LabelSet): Iterable<OutputFile> {
  const classes = [BACKGROUND, ...namesIn(set).classes.filter(isObjectClass)];
  const hasOutlines = photos.some(({ shapes }) => shapes.some(isOutline));
  for (const photo of photos) {
    yield* copyOf(photo, 'JPEGImages/');
    yield { path: `Annotations/${photo.name}.xml`, content: formatVocXml(photo) };
    if (!hasOutlines) continue;
    const shapes = photo.shapes.filter((shape) => isOutline(shape) || !isObjectClass(shape.label));
    const content = encodeClassPng(rasterize({ ...photo, shapes }, { classes }));
    yield { path: `SegmentationClass/${photo.name}.png`, content };
  }
  for (const [split, members] of groupBy(photos, (photo) => photo.split)) {
    for (const task of split ? ['Main', ...(hasOutlines ? ['Segmentation'] : [])] : []) {
      yield listFile(
        `ImageSets/${task}/${split}.txt`,
        members.map(({ name }) => name),
      );
    }
  }
  yield listFile('class_names.txt', classes);
}

function* yoloFiles(photos: Named[], set: LabelSet): Iterable<OutputFile> {
  const { classes, keypoints: names } = namesIn(set);
  const keypoints = names.length > 0 ? { names, values: 3 } : undefined;
  const polygons = photos.some(({ shapes }) => shapes.some(isOutline));
  for (const photo of photos) {
    yield* copyOf(photo, `images/${photo.folder}`);
    yield {
      path: `labels/${photo.folder}${photo.name}.txt`,
      content: formatYolo(photo, { classes, keypoints, polygons }),
    };
  }
  const present = unique(photos.flatMap(({ split }) => split ?? []));
  const splits =
    present.length > 0
      ? Object.fromEntries(present.map((split) => [split, [`images/${split}`]]))
      : { train: ['images'], val: ['images'] };
  yield { path: 'data.yaml', content: formatYoloConfig({ classes, keypoints, splits }) };
}

function copyOf({ original, image }: Named, folder: string): OutputFile[] {
  return original.pixels === 'missing' ? [] : [{ path: folder + image, photo: original }];
}

function listFile(path: string, lines: string[]): OutputFile {
  return { path, content: lines.map((line) => `${line.replace(/[\r\n]/g, ' ')}\n`).join('') };
}
