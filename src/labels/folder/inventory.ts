import { groupBy } from '../lists.js';
import { baseName, extension, fold, folders, pairKey, stem } from './paths.js';

/** A folder's files, by what their names and places say that they are. */
export interface Inventory {
  photos: string[];
  masks: string[];
  json: string[];
  xml: string[];
  /** Text files that may be YOLO labels. */
  text: string[];
  /** Text files that list a split's photos. */
  lists: string[];
  yaml: string[];
  /** Text files that list class names. */
  names: string[];
}

const PHOTO = /^\.(jpe?g|jfif|png|webp|tiff?|avif|bmp|hei[cf])$/;
const MASK_FOLDER = /^(masks?|labels?|annotations?|gt|segmentationclass)$/;
const MASK_SUFFIX = /[._-]mask(?=\.png$)/i;
const SKIPPED_FOLDER = /^(\..*|__macosx|node_modules|segmentationobject.*|.*visualization)$/;
const NAMES_FILE = /^((classes|class_names|labels|labelmap)\.txt|.*\.names|_darknet\.labels)$/;
const LIST_FILE = /^(train|val|valid|test|trainval)\d*\.txt$/;

/** With `pngsAreMasks`, a PNG needs no telling name or place to be a class map. */
export function takeInventory(files: readonly string[], pngsAreMasks: boolean): Inventory {
  const visible = files
    .filter(
      (path) => !baseName(path).startsWith('.') && !folders(path).some((name) => SKIPPED_FOLDER.test(name)),
    )
    .sort();
  const withExtension = (pattern: RegExp): string[] =>
    visible.filter((path) => pattern.test(extension(path)));
  const named = (pattern: RegExp) => (path: string) => pattern.test(fold(baseName(path)));
  const pictures = withExtension(PHOTO).filter((path) => !path.endsWith('.overlay.jpg'));
  const masks = findMasks(pictures, pngsAreMasks);
  const others = [NAMES_FILE, LIST_FILE, /^(readme|licen[sc]e)/].map(named);
  return {
    photos: pictures.filter((path) => !masks.has(path)),
    masks: [...masks],
    json: withExtension(/^\.json$/),
    xml: withExtension(/^\.xml$/),
    text: withExtension(/^\.txt$/).filter(
      (path) => !others.some((is) => is(path)) && !folders(path).includes('imagesets'),
    ),
    lists: visible.filter(named(LIST_FILE)),
    yaml: withExtension(/^\.ya?ml$/),
    names: visible.filter(named(NAMES_FILE)),
  };
}

/** The path of a class PNG without the suffix that tells it from its photo. */
export function withoutMaskSuffix(path: string): string {
  return path.replace(MASK_SUFFIX, '');
}

function findMasks(pictures: string[], pngsAreMasks: boolean): Set<string> {
  const pngs = pictures.filter((path) => extension(path) === '.png');
  const marked = pngs.filter(
    (path) => MASK_SUFFIX.test(path) || folders(path).some((name) => MASK_FOLDER.test(name)),
  );
  if (marked.length > 0) return new Set(marked);
  const alike = groupBy(pictures, pairKey);
  return new Set(
    pngs.filter(
      (path) => pngsAreMasks || (alike.get(pairKey(path)) ?? []).some((other) => extension(other) !== '.png'),
    ),
  );
}

/**
 * Finds the item that goes with a path: of those with its stem, the one whose folders agree best, and of equals
 * the one with its extension.
 */
export function createFinder<Item>(
  items: readonly Item[],
  pathOf: (item: Item) => string,
): (path: string) => Item | undefined {
  const byKey = groupBy(items, (item) => pairKey(pathOf(item)));
  const byStem = groupBy(items, (item) => fold(stem(pathOf(item))));
  return (path) => {
    const found = byKey.get(pairKey(path)) ?? byStem.get(fold(stem(path))) ?? [];
    if (found.length < 2) return found[0];
    const ranked = found
      .map((item) => ({ item, rank: likeness(pathOf(item), path) }))
      .sort((a, b) => b.rank - a.rank);
    return ranked[0].rank > ranked[1].rank ? ranked[0].item : undefined;
  };
}

function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((path) => pairKey(path).split('/').reverse());
  let shared = 0;
  while (shared < first.length && first[shared] === second[shared]) shared++;
  return 2 * shared + Number(baseName(a) === baseName(b));
}
