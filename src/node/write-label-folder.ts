import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { onExit } from 'signal-exit';
import { checkOptions } from '../core/checks.js';
import { invalidArgument, OrchardError } from '../core/errors.js';
import { readPhotoBytes } from '../labels/folder/read-labels.js';
import type { LabelSource, OutputFile } from '../labels/folder/types.js';
import { fileError } from './file-error.js';
import { importSharp } from './peers.js';

/** Options of `writeLabelFolder`. */
export interface WriteLabelFolderOptions {
  /**
   * Turn the pixels of photos that have an EXIF orientation. Other photos are always copied byte for byte.
   * @default false
   */
  upright?: boolean;
}

const DRAFT = '.unfinished';

/**
 * Writes the files of `writeLabels` or `prepareDataset` to a new or empty folder, with the photos from `source`.
 * They appear only once all are written: an error or Ctrl-C leaves the folder empty.
 */
export async function writeLabelFolder(
  folder: string,
  files: Iterable<OutputFile>,
  source: LabelSource,
  options: WriteLabelFolderOptions = {},
): Promise<void> {
  const { upright } = checkOptions(options);
  const copy = upright ? turnUpright : (bytes: Uint8Array) => bytes;
  const draft = resolve(folder, DRAFT);
  const discard = () => rmSync(draft, { recursive: true, force: true });
  const attempt = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      return fileError(folder, 'write to it')(error);
    }
  };
  attempt(() => mkdirSync(folder, { recursive: true }));
  if (attempt(() => readdirSync(folder)).some((name) => name !== DRAFT && name !== '.DS_Store')) {
    throw new OrchardError(
      'FILE_ERROR',
      `${folder}: the folder is not empty; name a new one, so that nothing is replaced`,
    );
  }
  discard();
  const stopWatching = onExit(discard);
  try {
    attempt(() => mkdirSync(draft));
    for (const file of files) {
      const path = resolve(draft, file.path);
      if (!path.startsWith(draft + sep)) throw invalidArgument('path', 'one within the folder', file.path);
      const content = 'photo' in file ? await copy(await readPhotoBytes(source, file.photo)) : file.content;
      // Written at once, so that nothing can appear after an exit has removed the draft.
      attempt(() => {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, content, { flag: 'wx' });
      });
      await setImmediate();
    }
    attempt(() => readdirSync(draft).forEach((name) => renameSync(join(draft, name), join(folder, name))));
  } finally {
    discard();
    stopWatching();
  }
}

async function turnUpright(bytes: Uint8Array): Promise<Uint8Array> {
  const photo = (await importSharp())(bytes, { autoOrient: true });
  const { orientation = 1, format } = await photo.metadata();
  return orientation === 1
    ? bytes
    : photo.toFormat(format, format === 'png' ? {} : { quality: 95 }).toBuffer();
}
