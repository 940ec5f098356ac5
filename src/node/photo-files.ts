import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileError } from './file-error.js';

const PHOTO = /^[^.].*\.(jpe?g|jfif|png|webp|tiff?|avif|hei[cf])$/is;
/** What the command line writes beside photos. */
const RESULT = /\.(overlay\.jpg|mask\.png)$/;
const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Whether a folder's file of this name is taken for a photo. Hidden files, overlays and masks are not. */
export function isPhotoName(name: string): boolean {
  return PHOTO.test(name) && !RESULT.test(name);
}

/** The photos directly in a folder, `2.jpg` before `10.jpg`. Any other path stands for itself. */
export async function photosAt(path: string): Promise<string[]> {
  const stats = await stat(path).catch(fileError(path, 'read it'));
  if (!stats.isDirectory()) return [path];
  const entries = await readdir(path, { withFileTypes: true }).catch(fileError(path, 'list it'));
  const names = entries
    .filter((entry) => !entry.isDirectory() && isPhotoName(entry.name))
    .map(({ name }) => name);
  return names.sort(byName).map((name) => join(path, name));
}
