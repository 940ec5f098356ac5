import type { Grid } from '../../core/grid.js';
import type { StageInfo } from '../../runtime/stages.js';
import { classIdOf, wrongClasses } from '../stage-checks.js';

export const BRANCH = 1;
export const FRUIT = 2;

const BRANCH_NAME = /branch|stalk|stem|twig|wood/i;
const FRUIT_NAME = /^(fruit|litchi|lychee)s?$/i;

/** A copy of a segmenter's mask, with its classes renumbered to 0 background, 1 branch and 2 fruit. */
export function litchiClassMap(mask: Grid, segmenter: StageInfo): Grid {
  const ids = renumbering(segmenter);
  const isInOrder = segmenter.classes?.every((_, id) => ids[id] === id);
  return { ...mask, data: isInOrder ? mask.data.slice() : mask.data.map((id) => ids[id]) };
}

/** A segmenter that names no classes knows fruit if it found some. */
export function hasFruitClass(classMap: Grid, segmenter: StageInfo): boolean {
  const { classes } = segmenter;
  return classes ? renumbering(segmenter).includes(FRUIT) : classMap.data.includes(FRUIT);
}

function renumbering(segmenter: StageInfo): Uint8Array {
  const { classes } = segmenter;
  const ids = new Uint8Array(256);
  if (!classes) return ids.fill(BRANCH, 1).fill(FRUIT, FRUIT, FRUIT + 1);
  // Whatever a two-class model calls its foreground, it was handed in to find branches.
  if (classes.length <= 2) return ids.fill(BRANCH, 1, 2);
  if (classIdOf(segmenter, BRANCH_NAME, BRANCH) < 0) throw wrongClasses('segmenter', segmenter, 'branch');
  classes.forEach(
    (name, id) => (ids[id] = BRANCH_NAME.test(name) ? BRANCH : FRUIT_NAME.test(name) ? FRUIT : 0),
  );
  return ids;
}
