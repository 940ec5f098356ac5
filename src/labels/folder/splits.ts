import { filledLines } from '../text.js';
import type { YoloConfig } from '../yolo/config.js';
import { createFinder } from './inventory.js';
import { extension, fold, folders, resolve, stem } from './paths.js';
import type { Reader } from './reader.js';
import { SPLITS, type LabeledPhoto, type Split } from './types.js';

const SPLIT_NAMES = { train: /^train(ing)?\d*$/, val: /^val(id|idation)?\d*$/, test: /^test(ing)?\d*$/ };

/** The split that the innermost of a path's folders is named after. */
export function splitOfPath(path: string): Split | undefined {
  return folders(path).map(splitNamed).findLast(Boolean);
}

/** Sets each photo's split: from data.yaml's folders, then from lists of photos, then from its folder's name. */
export async function assignSplits(
  reader: Reader,
  photos: LabeledPhoto[],
  config: YoloConfig,
): Promise<void> {
  for (const photo of photos)
    photo.split ??= splitOfPath(photo.labelFile ?? photo.image) ?? splitOfPath(photo.image);
  const findPhoto = createFinder(photos, ({ image }) => image);
  // YOLO's tools demand both entries, so a set with no splits names one folder twice.
  const isUnsplit = `${config.splits?.train}` === `${config.splits?.val}`;
  // Training goes last: a photo that is listed for both has been trained on.
  for (const split of SPLITS.toReversed()) {
    const entries = (config.splits?.[split] ?? []).map((entry) => fold(resolve('', entry)));
    const named = reader.files.lists.filter((path) => splitNamed(fold(stem(path))) === split);
    const stated = reader.source.files.filter(
      (path) => extension(path) === '.txt' && entries.includes(fold(path)),
    );
    for (const list of new Set([...named, ...stated])) {
      for (const { text } of filledLines(await reader.text(list))) {
        const photo = findPhoto(resolve('', text)) ?? findPhoto(resolve('', `${text}.jpg`));
        if (photo) photo.split = split;
      }
    }
    for (const entry of isUnsplit && split !== 'test' ? [] : entries) {
      for (const photo of photos) if (fold(photo.image).startsWith(`${entry}/`)) photo.split = split;
    }
  }
}

function splitNamed(name: string): Split | undefined {
  return SPLITS.find((split) => SPLIT_NAMES[split].test(name));
}
