import pMap from 'p-map';
import type { Size } from '../../core/types.js';
import { decodeText, filledLines, labelError } from '../text.js';
import type { Palette } from '../class-png.js';
import type { Annotation } from '../types.js';
import { createFinder, takeInventory, type Inventory } from './inventory.js';
import { baseName, fold, resolve } from './paths.js';
import type { LabeledPhoto, LabelSource, ReadLabelsOptions } from './types.js';

/** What the readers of all formats work with. */
export interface Reader extends ReadLabelsOptions {
  source: LabelSource;
  files: Inventory;
  text(path: string): Promise<string>;
  /** The photo of a label file: one of its own name, or else the one that it states. */
  photoOf(labelFile: string, stated?: string): string | undefined;
  /** The size of a photo of this folder or, for predictions, of the labelled photo that goes with the file. */
  sizeOf(labelFile: string, photo?: string): Promise<Size | undefined>;
}

/** What one format's reader finds. */
export interface Found {
  photos: LabeledPhoto[];
  classes: string[];
  categoryIds?: number[];
  /** Label files that say nothing without their photo. */
  unread?: string[];
}

const OPEN_FILES = 16;

export function createReader(source: LabelSource, options: ReadLabelsOptions): Reader {
  const files = takeInventory(source.files, options.truth !== undefined);
  const findPhoto = createFinder(files.photos, (path) => path);
  const findTruth = createFinder(options.truth?.photos ?? [], ({ image }) => image);
  return {
    ...options,
    source,
    files,
    text: async (path) => decodeText(path, await source.read(path)),
    photoOf: (labelFile, stated) =>
      findPhoto(labelFile) ?? (stated ? findPhoto(resolve(labelFile, stated)) : undefined),
    sizeOf: async (labelFile, photo) => findTruth(labelFile) ?? (photo ? source.photoSize(photo) : undefined),
  };
}

export function mapFiles<Item, Result>(
  items: readonly Item[],
  read: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  return pMap(items, read, { concurrency: OPEN_FILES });
}

/** Joins labels to their photo, whose size they must have been drawn at. */
export function attach(annotation: Annotation, labelFile: string, photo?: string, size?: Size): LabeledPhoto {
  const { width, height } = annotation;
  if (size && (size.width !== width || size.height !== height)) {
    const cause =
      size.width === height && size.height === width ? 'labelled without its EXIF rotation' : 'resized since';
    throw labelError(
      labelFile,
      `the labels are for ${width}×${height} pixels, but ${photo ?? 'the photo'} shows ${size.width}×${size.height}; was it ${cause}?`,
    );
  }
  return {
    ...annotation,
    image: photo ?? (annotation.image || labelFile),
    pixels: photo ? 'file' : 'missing',
    labelFile,
  };
}

/** The class names that were given or that a file lists, and their colours if it is CVAT's labelmap.txt. */
export async function listedClasses(reader: Reader): Promise<{ classes?: string[]; palette?: Palette }> {
  const [file, ...others] = reader.files.names;
  const given = reader.classes && [...reader.classes];
  if (!file) return { classes: given };
  const linesOf = async (path: string): Promise<string[]> =>
    filledLines(await reader.text(path)).map(({ text }) => text);
  const lines = await linesOf(file);
  for (const other of given ? [] : others) {
    if (`${await linesOf(other)}` !== `${lines}`)
      throw labelError(other, `its class names differ from those of ${file}`);
  }
  const rows = lines.flatMap((line) => {
    const match = /^([^#:][^:]*):(\d+),(\d+),(\d+)/.exec(line);
    return match && fold(baseName(file)) === 'labelmap.txt' ? [match.slice(1)] : [];
  });
  if (rows.length === 0) return { classes: given ?? (lines.length > 0 ? lines : undefined) };
  return {
    classes: given ?? rows.map(([name]) => name),
    palette: rows.map((row) => row.slice(1).map(Number)),
  };
}
