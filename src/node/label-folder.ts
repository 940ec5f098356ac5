import { existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { readLabels } from '../labels/folder/read-labels.js';
import type { LabelSet, LabelSource, ReadLabelsOptions } from '../labels/folder/types.js';
import { checkLabelLimit } from '../labels/text.js';
import { fileError } from './file-error.js';
import { isPhotoName } from './photo-files.js';
import { readImageSize } from './read-image.js';

/** A folder's labels, and the way to its files. */
export interface LabelFolder extends LabelSet {
  source: LabelSource;
}

/**
 * Reads the labels in a folder and below it, in whichever format they are. The path may also be one label file,
 * a `data.yaml`, or a part of a YOLO set such as `images/val`. Needs `sharp` for the photos' sizes.
 */
export async function readLabelFolder(path: string, options: ReadLabelsOptions = {}): Promise<LabelFolder> {
  if (typeof path !== 'string') throw invalidArgument('path', 'that of a folder or a label file', path);
  const { root, paths } = await locate(resolve(path), checkOptions(options).truth !== undefined);
  const source: LabelSource = {
    files: paths.map((file) => relative(root, file).split(sep).join('/')),
    read: (file) => readLabelFile(join(root, file)),
    photoSize: (file) => readImageSize(join(root, file)),
  };
  return { ...(await readLabels(source, options)), source };
}

export async function readLabelFile(path: string): Promise<Uint8Array> {
  checkLabelLimit(path, (await stat(path).catch(fileError(path, 'read it'))).size, 'bytes');
  return readFile(path).catch(fileError(path, 'read it'));
}

/** Predictions need no photos, so nothing round them is looked at. */
async function locate(path: string, isAlone: boolean): Promise<{ root: string; paths: string[] }> {
  const isFolder = (await stat(path).catch(fileError(path, 'read it'))).isDirectory();
  if (isAlone)
    return isFolder ? { root: path, paths: await filesBelow(path) } : { root: dirname(path), paths: [path] };
  if (isFolder) return withYoloFiles(path, await filesBelow(path));

  const root = /^annotations$/i.test(basename(dirname(path))) ? dirname(dirname(path)) : dirname(path);
  const isConfig = /^\.ya?ml$/i.test(extname(path));
  const others = (await filesBelow(root)).filter(
    (file) => isPhotoName(basename(file)) || (isConfig && /\.txt$/i.test(file)),
  );
  return { root, paths: [path, ...others] };
}

/** Part of a YOLO set has its other half in a sibling tree, and its class names further up. */
async function withYoloFiles(folder: string, own: string[]): Promise<{ root: string; paths: string[] }> {
  const half = [folder, dirname(folder)].find((part) => ['images', 'labels'].includes(basename(part)));
  const twin =
    half && join(dirname(half), basename(half) === 'images' ? 'labels' : 'images', relative(half, folder));
  const isWhole =
    own.some((file) => isPhotoName(basename(file))) && own.some((file) => /\.(txt|json|xml)$/i.test(file));
  const isHalf = half && twin && !isWhole && existsSync(twin);
  const root = isHalf ? dirname(half) : folder;
  const paths = isHalf ? [...own, ...(await filesBelow(twin))] : own;
  if (!existsSync(join(root, 'labels')) || paths.some((file) => /\.ya?ml$/i.test(file)))
    return { root, paths };
  const names = [root, dirname(root)]
    .flatMap((above) => [join(above, 'data.yaml'), join(above, 'classes.txt')])
    .find(existsSync);
  return names && !paths.includes(names)
    ? { root: dirname(names), paths: [...paths, names] }
    : { root, paths };
}

/** Data sets often link to their photos, so links are followed, each folder once. */
async function filesBelow(folder: string, seen = new Set<string>()): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(fileError(folder, 'list it'));
  const real = await realpath(folder);
  if (seen.has(real)) return [];
  seen.add(real);
  const found: string[][] = [];
  for (const entry of entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')) {
    const path = join(folder, entry.name);
    const kind = entry.isSymbolicLink() ? await stat(path).catch(fileError(path, 'follow the link')) : entry;
    if (kind.isDirectory()) found.push(await filesBelow(path, seen));
    else if (kind.isFile()) found.push([path]);
  }
  return found.flat();
}
