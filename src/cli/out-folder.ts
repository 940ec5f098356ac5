import { createHash } from 'node:crypto';
import { mkdir, readFile, realpath } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { Frame, MaskInput, Size } from '../core/types.js';
import { encodeClassPng } from '../labels/class-png.js';
import { fileError } from '../node/file-error.js';
import { writeFileSafely } from '../node/write-file.js';
import { overlayJpeg } from './overlay-jpeg.js';
import { warn } from './terminal.js';

/** The pictures that a command makes of a result. */
export interface Pictures<Result> {
  /** An SVG overlay. */
  draw(result: Result, size: Size): string;
  mask?(result: Result): MaskInput;
}

export interface OutFolder<Result> {
  /** Writes a photo's pictures, and tells where. */
  save(file: string, image: Frame, result: Result): Promise<{ overlayFile: string; maskFile?: string }>;
}

const OVERLAY = '.overlay.jpg';
const MASK = '.mask.png';

/**
 * The folder of `--out`. Every picture holds a stamp of its photo's path, and only a file with the same stamp is
 * ever replaced: where a name is taken, by another photo's pictures or anything else, NAME-2 is used, and so on.
 */
export async function openOutFolder<Result>(
  folder: string,
  photos: readonly string[],
  pictures: Pictures<Result>,
): Promise<OutFolder<Result>> {
  await mkdir(folder, { recursive: true }).catch(fileError(folder, 'make the folder'));
  const suffixes = pictures.mask ? [OVERLAY, MASK] : [OVERLAY];
  const inputs = new Set(await Promise.all(photos.map((photo) => realpath(photo).catch(() => photo))));
  const ownNames = new Set(photos.map((photo) => parse(photo).name));
  const used = new Set<string>();

  async function isFree(path: string, stamp: string): Promise<boolean> {
    const existing = await realpath(path).catch(() => undefined);
    if (existing === undefined) return true;
    return (
      !inputs.has(existing) &&
      readFile(existing).then(
        (bytes) => bytes.includes(stamp),
        () => false,
      )
    );
  }

  async function chooseName(own: string, stamp: string): Promise<string> {
    for (let count = 1; ; count++) {
      const name = count === 1 ? own : `${own}-${count}`;
      if (used.has(name) || (count > 1 && ownNames.has(name))) continue;
      const free = await Promise.all(suffixes.map((suffix) => isFree(join(folder, name + suffix), stamp)));
      if (free.includes(false)) continue;
      used.add(name);
      return name;
    }
  }

  return {
    async save(file, image, result) {
      const stamp = `orchard-vision ${createHash('sha256')
        .update(await realpath(file))
        .digest('base64url')}`;
      const own = parse(file).name;
      const name = await chooseName(own, stamp);
      const [overlayFile, maskFile] = suffixes.map((suffix) => join(folder, name + suffix));
      if (name !== own) warn(`note: ${file}: the name ${own} is taken, so its pictures are named ${name}`);
      await writeFileSafely(overlayFile, await overlayJpeg(image, pictures.draw(result, image), stamp));
      if (!pictures.mask) return { overlayFile };
      await writeFileSafely(maskFile, encodeClassPng(pictures.mask(result), undefined, { Software: stamp }));
      return { overlayFile, maskFile };
    },
  };
}
