import { cocoAnnotations } from '../coco/parse.js';
import { parseJson } from '../json.js';
import { labelMeAnnotation } from '../labelme/parse.js';
import { unique } from '../lists.js';
import { baseName, resolve, stem } from './paths.js';
import { attach, listedClasses, mapFiles, type Found, type Reader } from './reader.js';
import { splitOfPath } from './splits.js';
import type { LabeledPhoto } from './types.js';

export type JsonKind = 'labelme' | 'coco';

/** Goes by keys and not by parsing, so that a broken file still meets its parser, which names the line. */
export async function sortJsonFiles(reader: Reader): Promise<Record<JsonKind, string[]>> {
  const { json } = reader.files;
  const kinds = await mapFiles(json, async (path) => {
    const text = await reader.text(path);
    const key = /"(shapes|imagePath|file_name|image_id)"\s*:/.exec(text)?.[1];
    if (key) return key === 'shapes' || key === 'imagePath' ? 'labelme' : 'coco';
    if (reader.truth && /^\s*\[\s*\]\s*$/.test(text)) return 'coco';
    return reader.photoOf(path)
      ? 'beside a photo'
      : /coco|annotations|instances/i.test(path)
        ? 'coco'
        : undefined;
  });
  const hasLabelMe = kinds.includes('labelme') || reader.files.text.length + reader.files.xml.length === 0;
  return {
    labelme: json.filter((_, i) => kinds[i] === 'labelme' || (hasLabelMe && kinds[i] === 'beside a photo')),
    coco: json.filter((_, i) => kinds[i] === 'coco'),
  };
}

export async function readLabelMe(reader: Reader, files: string[]): Promise<Found> {
  const unread: string[] = [];
  const photos = await mapFiles(files, async (file): Promise<LabeledPhoto[]> => {
    const text = await reader.text(file);
    const json = parseJson(file, text.trim() === '' ? '{"shapes": []}' : text);
    const { imagePath, imageData, imageWidth } = (json.value ?? {}) as Record<string, unknown>;
    const photo = reader.photoOf(file, typeof imagePath === 'string' ? imagePath : undefined);
    const size = await reader.sizeOf(file, photo);
    if (!size && !imageWidth) {
      unread.push(file);
      return [];
    }
    const labeled = attach(labelMeAnnotation(json, size), file, photo, size);
    if (photo) return [labeled];
    const suffix = baseName(labeled.image).slice(stem(labeled.image).length);
    return [
      { ...labeled, image: resolve(file, stem(file) + suffix), pixels: imageData ? 'embedded' : 'missing' },
    ];
  });
  return { photos: photos.flat(), classes: (await listedClasses(reader)).classes ?? [], unread };
}

export async function readCoco(reader: Reader, files: string[]): Promise<Found> {
  const sets = [];
  for (const file of files) {
    const set = cocoAnnotations(parseJson(file, await reader.text(file)), reader.truth);
    const photos = await mapFiles(set.photos, async (annotation) => {
      const photo = reader.photoOf(resolve(file, annotation.image));
      const size = photo ? await reader.source.photoSize(photo) : undefined;
      return { ...attach(annotation, file, photo, size), split: splitOfPath(file.replace(/[_.-]/g, '/')) };
    });
    sets.push({ ...set, photos });
  }
  const classes = unique(sets.flatMap((set) => set.classes));
  const photos = sets.flatMap((set) => set.photos);
  return { photos, classes, categoryIds: sets.find((set) => `${set.classes}` === `${classes}`)?.categoryIds };
}
