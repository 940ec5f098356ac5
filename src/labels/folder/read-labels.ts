import { checkChoice, checkList, checkOptions } from '../../core/checks.js';
import { OrchardError } from '../../core/errors.js';
import { fromBase64 } from '../base64.js';
import { namesIn } from '../exported-objects.js';
import { parseJson } from '../json.js';
import { labelMeSchema } from '../labelme/parse.js';
import { groupBy } from '../lists.js';
import { decodeText, labelError } from '../text.js';
import { folders } from './paths.js';
import { readCoco, readLabelMe, sortJsonFiles, type JsonKind } from './read-json.js';
import { readVoc } from './read-voc.js';
import { findYoloConfig, readYolo } from './read-yolo.js';
import { attach, createReader, mapFiles, type Found, type Reader } from './reader.js';
import { assignSplits } from './splits.js';
import {
  LABEL_FORMATS,
  type LabeledPhoto,
  type LabelFormat,
  type LabelSet,
  type LabelSource,
  type ReadLabelsOptions,
} from './types.js';

/** Reads a folder of labels in any supported format, and pairs them with its photos. */
export async function readLabels(source: LabelSource, options: ReadLabelsOptions = {}): Promise<LabelSet> {
  checkList('source.files', source?.files);
  if (checkOptions(options).format !== undefined) checkChoice('format', options.format, LABEL_FORMATS);
  const reader = createReader(source, options);
  const json = await sortJsonFiles(reader);
  const format = chooseFormat(reader, json);
  const config = format === 'yolo' ? await findYoloConfig(reader) : {};
  const read: Record<LabelFormat, () => Promise<Found>> = {
    labelme: () => readLabelMe(reader, json.labelme),
    coco: () => readCoco(reader, json.coco),
    voc: () => readVoc(reader),
    yolo: () => readYolo(reader, config),
  };
  const { photos: labeled, classes, categoryIds, unread = [] } = await read[format]();

  const paired = pairedPhotos(labeled);
  const photosWithoutLabels = reader.files.photos.filter((path) => !paired.has(path));
  const backgrounds = await mapFiles(format === 'yolo' ? photosWithoutLabels : [], async (image) =>
    attach({ image, ...(await source.photoSize(image)), shapes: [] }, image, image),
  );
  const photos = [...labeled, ...backgrounds];
  await assignSplits(reader, photos, config);
  const orphans = labeled.filter(({ pixels }) => pixels === 'missing');
  return {
    format,
    photos,
    classes: [...classes, ...namesIn({ photos, classes }).classes.slice(classes.length).sort(byName)],
    categoryIds,
    photosWithoutLabels,
    labelsWithoutPhotos: [
      ...unread.sort(),
      ...orphans.map(({ image, labelFile = image }) => (format === 'coco' ? image : labelFile)),
    ],
  };
}

/** The encoded bytes of a labelled photo. */
export async function readPhotoBytes(source: LabelSource, photo: LabeledPhoto): Promise<Uint8Array> {
  const { image, pixels, labelFile = image } = photo;
  if (pixels === 'file') return source.read(image);
  if (pixels === 'missing') throw labelError(labelFile, `its photo ${image} is missing`);
  const json = parseJson(labelFile, decodeText(labelFile, await source.read(labelFile)));
  const { imageData } = json.check(labelMeSchema);
  return json.at(['imageData'], () => fromBase64(imageData ?? ''));
}

function chooseFormat(
  { files, format, truth, photoOf }: Reader,
  json: Record<JsonKind, string[]>,
): LabelFormat {
  const isLabel = (path: string): boolean =>
    Boolean(truth || photoOf(path)) ||
    folders(path).some((name) => name === 'labels' || name === 'annotations');
  const examples: Record<LabelFormat, string | undefined> = {
    labelme: json.labelme[0],
    coco: json.coco[0],
    voc: files.xml.find(isLabel),
    yolo: files.text.find(isLabel),
  };
  // Class PNGs often lie beside the labels that they were made from.
  if (format === 'voc' || !Object.values(examples).some(Boolean))
    examples.voc ??= files.masks[0] ?? files.xml[0];
  const found = LABEL_FORMATS.filter((name) => examples[name] && (format ?? name) === name);
  if (found.length === 1) return found[0];
  throw new OrchardError(
    'INVALID_LABELS',
    found.length === 0
      ? `found no ${format ?? 'LabelMe, COCO, VOC or YOLO'} labels; there are ${files.photos.length} photos`
      : `found labels in several formats: ${found.map((name) => `${name} (${examples[name]})`).join(', ')}; name the format to read`,
  );
}

function pairedPhotos(labeled: LabeledPhoto[]): Set<string> {
  const byPhoto = groupBy(
    labeled.filter(({ pixels }) => pixels === 'file'),
    ({ image }) => image,
  );
  for (const [image, [first, second]] of byPhoto) {
    if (second) throw labelError(second.labelFile ?? image, `${image} is labelled in ${first.labelFile} too`);
  }
  return new Set(byPhoto.keys());
}

function byName(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true });
}
