import { seededRandom } from '../../core/random.js';
import { groupBy } from '../lists.js';
import { fold, stem } from './paths.js';
import type { LabeledPhoto } from './types.js';

/** The stem of the photo that a file is a copy of: `g012_3` and `a_jpg.rf.5f2c` are copies of `g012` and `a_jpg`. */
export function sourcePhoto(image: string): string {
  const name = fold(stem(image));
  return /^g\d{3,}(?=_)/.exec(name)?.[0] ?? name.split('.rf.')[0];
}

/**
 * The photos to validate on: about `share` of them, with all copies of a source photo on one side. The choice
 * depends on names alone.
 */
export function chooseValidation(photos: LabeledPhoto[], share: number): Set<LabeledPhoto> {
  const groups = [...groupBy(photos, ({ image }) => sourcePhoto(image))]
    .map(([name, members]) => ({ rank: hash(name), members }))
    .sort((a, b) => a.rank - b.rank);
  const chosen = new Set<LabeledPhoto>();
  for (const { members } of groups.slice(0, -1)) {
    if (chosen.size < share * photos.length) members.forEach((photo) => chosen.add(photo));
  }
  return chosen;
}

/** FNV-1a, stirred once more so that names that differ only at the end land far apart. */
function hash(name: string): number {
  const folded = [...name].reduce(
    (bits, letter) => Math.imul(bits ^ letter.charCodeAt(0), 0x01000193),
    0x811c9dc5,
  );
  return seededRandom(folded)();
}
