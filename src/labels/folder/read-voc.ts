import { byteGrid } from '../../core/grid.js';
import { decodeClassPng } from '../class-png.js';
import { BACKGROUND, className, IGNORE, IGNORE_ID, unnamedClass } from '../names.js';
import { rlesByValue } from '../rle.js';
import { labelError, located } from '../text.js';
import { regionShapes } from '../voc/class-map.js';
import { parseVocXml } from '../voc/xml.js';
import { createFinder, withoutMaskSuffix } from './inventory.js';
import { attach, listedClasses, mapFiles, type Found, type Reader } from './reader.js';
import type { LabeledPhoto, LabelSet } from './types.js';

/** Joins each photo's XML file and class PNG. */
export async function readVoc(reader: Reader): Promise<Found> {
  const { photos, unread } = await readXmlFiles(reader);
  const { classes, maps } = await readClassPngs(reader);
  const findXml = createFinder(photos, ({ labelFile = '' }) => labelFile);
  const alone = maps.filter((map) => {
    const { labelFile = '' } = map;
    const owner = findXml(withoutMaskSuffix(labelFile));
    if (!owner) return true;
    owner.shapes.push(...attach(map, labelFile, owner.image, owner).shapes);
    owner.hasClassMap = true;
    return false;
  });
  return { photos: [...photos, ...alone], classes, unread };
}

async function readXmlFiles(reader: Reader): Promise<{ photos: LabeledPhoto[]; unread: string[] }> {
  const unread: string[] = [];
  const photos = await mapFiles(reader.files.xml, async (file) => {
    const text = await reader.text(file);
    const named = reader.photoOf(file);
    const namedSize = await reader.sizeOf(file, named);
    if (!namedSize && !text.includes('<annotation')) {
      unread.push(file);
      return [];
    }
    const annotation = parseVocXml(text.trim() === '' ? '<annotation><filename/></annotation>' : text, {
      file,
      size: namedSize,
    });
    const photo = named ?? reader.photoOf(file, annotation.image);
    return [attach(annotation, file, photo, namedSize ?? (await reader.sizeOf(file, photo)))];
  });
  return { photos: photos.flat(), unread };
}

async function readClassPngs(reader: Reader): Promise<{ maps: LabeledPhoto[]; classes: string[] }> {
  const listed = await listedClasses(reader);
  const files = await mapFiles(reader.files.masks, async (file) => {
    const grid = byteGrid(
      file,
      decodeClassPng(await reader.source.read(file), { file, palette: listed.palette }),
    );
    return { file, width: grid.width, height: grid.height, regions: rlesByValue(grid) };
  });
  const ids = new Set(files.flatMap(({ regions }) => [...regions.keys()]));
  // 255 means ignore only beside other classes. Alone, it is the foreground of black and white masks.
  const isBinary = ids.size === 1 && ids.has(IGNORE_ID);
  const highest = isBinary ? 1 : Math.max(0, ...[...ids].filter((id) => id !== IGNORE_ID));
  const classes = files.length === 0 ? (listed.classes ?? []) : pixelClasses(listed.classes, highest);
  if (isBinary && classes.length > 2) {
    throw labelError(files[0].file, `the masks hold only 0 and 255, but ${classes.length} classes are named`);
  }
  const maps = await mapFiles(files, async ({ file, regions, ...size }) => {
    const image = withoutMaskSuffix(file);
    const photo = reader.photoOf(image);
    const byId = isBinary ? new Map([...regions.values()].map((rle) => [1, rle])) : regions;
    const shapes = located(
      file,
      () => undefined,
      () => regionShapes(byId, classes),
    );
    return attach(
      { image, ...size, shapes, hasClassMap: true },
      file,
      photo,
      await reader.sizeOf(image, photo),
    );
  });
  return { maps, classes };
}

/** LabelMe's lists begin with `__ignore__`, which has no id, and many lists leave the background out. */
function pixelClasses(listed: string[] | undefined, highest: number): string[] {
  if (!listed) return [BACKGROUND, ...Array.from({ length: highest }, (_, i) => unnamedClass(i + 1))];
  const names = className(listed[0]) === IGNORE ? listed.slice(1) : listed;
  const hasBackground = className(names[0] ?? '') === BACKGROUND || names.length === highest + 1;
  return [BACKGROUND, ...names.slice(hasBackground ? 1 : 0)];
}

/** In a VOC set, a photo that has only an XML file has no labelled pixels. */
export function hasPixelLabels({ format }: LabelSet, photo: LabeledPhoto): boolean {
  return format !== 'voc' || photo.hasClassMap === true;
}
