import { checkOptions, checkSize } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import { parseJson, type JsonFile } from '../json.js';
import { unique } from '../lists.js';
import { unnamedClass } from '../names.js';
import { decodeText, UNNAMED } from '../text.js';
import type { Annotation, AnnotationSet, LabelText, ParseOptions } from '../types.js';
import { datasetSchema, resultsSchema, type CocoEntry } from './schema.js';
import { addEntry, type Category } from './shapes.js';

/** Options of `parseCoco`. */
export interface CocoParseOptions extends ParseOptions {
  /**
   * The labels whose image and category ids a list of results refers to.
   * @default photos and classes are named after their ids, and sizes come from masks
   */
  truth?: AnnotationSet;
}

/** Reads a COCO data set or a list of COCO results: boxes, polygons, both forms of RLE, and keypoints. */
export function parseCoco(content: LabelText, options: CocoParseOptions = {}): AnnotationSet {
  const { file = UNNAMED, truth } = checkOptions(options);
  return cocoAnnotations(parseJson(file, decodeText(file, content)), truth);
}

export function cocoAnnotations(json: JsonFile, truth?: AnnotationSet): AnnotationSet {
  if (Array.isArray(json.value)) {
    const entries = json.check(resultsSchema);
    const photos = truth?.photos ?? impliedPhotos(json, entries);
    const ids = truth?.categoryIds ?? unique(entries.map((entry) => entry.category_id));
    const names = truth?.categoryIds ? truth.classes : ids.map(unnamedClass);
    const categories = ids.map((id, i) => ({ id, name: names[i], keypoints: [] }));
    const blanks = photos.map(({ image, width, height, id }) => ({ image, width, height, id, shapes: [] }));
    return assemble(json, [], entries, blanks, categories);
  }
  const { images, categories, annotations } = json.check(datasetSchema);
  const ids = new Set<string>();
  const photos = images.map(({ id, file_name: image, ...size }, index) =>
    json.at(['images', index], () => {
      if (ids.has(`${id}`)) throw invalidArgument('id', 'one that no other image has', id);
      ids.add(`${id}`);
      return { image: image.replaceAll('\\', '/'), ...checkSize('image', size, 1), id, shapes: [] };
    }),
  );
  return assemble(json, ['annotations'], annotations, photos, categories);
}

function assemble(
  json: JsonFile,
  path: string[],
  entries: CocoEntry[],
  photos: Annotation[],
  categories: (Category & { id: number })[],
): AnnotationSet {
  // Labels in other formats have no ids; results then name a photo by its file's stem, as YOLO's tools do.
  const stemOf = ({ image }: Annotation): string => image.replace(/^.*\/|\.[^./]*$/g, '');
  const keyOf = (id: string | number): string => `${id}`.replace(/^0+(?=\d+$)/, '');
  const photoOf = new Map(photos.map((photo) => [keyOf(photo.id ?? stemOf(photo)), photo]));
  const categoryOf = new Map(categories.map((category) => [category.id, category]));
  entries.forEach((entry, index) =>
    json.at([...path, index], () => {
      const photo = photoOf.get(keyOf(entry.image_id));
      const category = categoryOf.get(entry.category_id);
      if (!photo) throw invalidArgument('image_id', 'the id of a listed image', entry.image_id);
      if (!category) throw invalidArgument('category_id', 'the id of a listed category', entry.category_id);
      addEntry(photo, entry, category);
    }),
  );
  const ordered = categories.toSorted((a, b) => a.id - b.id);
  return { photos, classes: ordered.map(({ name }) => name), categoryIds: ordered.map(({ id }) => id) };
}

function impliedPhotos(json: JsonFile, entries: CocoEntry[]): Annotation[] {
  const photos = new Map<string, Annotation>();
  entries.forEach(({ image_id: id, segmentation }, index) =>
    json.at([index], () => {
      if (Array.isArray(segmentation)) {
        throw invalidArgument('results', "masks, or the labels that give the photos' sizes", undefined);
      }
      const [height, width] = segmentation.size;
      photos.set(`${id}`, { image: `${id}`, ...checkSize('size', { width, height }, 1), id, shapes: [] });
    }),
  );
  return [...photos.values()];
}
