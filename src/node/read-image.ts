import { stat, access, constants } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Sharp } from 'sharp';
import { invalidArgument, messageOf, OrchardError } from '../core/errors.js';
import { isBytes } from '../core/grid.js';
import { checkLimit } from '../core/limits.js';
import type { Frame, Size } from '../core/types.js';
import { fileError } from './file-error.js';
import { importSharp } from './peers.js';

/** A photo file: its path, its `file:` URL, or its bytes. */
export type PhotoSource = string | URL | Uint8Array;

/**
 * Decodes a JPEG, PNG, WebP or TIFF file to eight-bit RGB, turned as its EXIF orientation says. Grey, CMYK and
 * 16-bit files are converted, and transparent parts become black. Needs `sharp`.
 */
export async function readImage(source: PhotoSource): Promise<Frame> {
  return (await openPhoto(source)).decode();
}

/** The size in pixels that `readImage` would give, from the file's header alone. */
export async function readImageSize(source: PhotoSource): Promise<Size> {
  return (await openPhoto(source)).size;
}

/**
 * Reads and checks a photo's header. `decode` sets another thread to work before it returns.
 * @internal Left out of the declarations, which must resolve without sharp.
 */
export async function openPhoto(
  source: PhotoSource,
): Promise<{ photo: Sharp; name: string; size: Size; decode(): Promise<Frame> }> {
  const input = source instanceof URL && source.protocol === 'file:' ? fileURLToPath(source) : source;
  if (typeof input !== 'string' && !isBytes(input)) throw invalidArgument('photo', 'a path or bytes', source);
  const name = typeof input === 'string' ? input : 'The photo';
  const length = typeof input === 'string' ? await fileLength(input) : input.length;
  if (length === 0) throw new OrchardError('INVALID_IMAGE', `${name}: the file is empty; copy it again`);

  const sharp = await importSharp();
  const open = (failOn: 'warning' | 'error') =>
    sharp(input, { autoOrient: true, limitInputPixels: false, failOn });
  const { width, height } = (await open('error').metadata().catch(undecodable(name))).autoOrient;
  checkLimit(name, width * height, 'pixels');
  return {
    photo: open('warning'),
    name,
    size: { width, height },
    async decode() {
      const data = await toRgb(open('warning'))
        .catch((error) => (isHarmless(error) ? toRgb(open('error')) : Promise.reject(error)))
        .catch(undecodable(name));
      return { data, width, height, channels: 3 };
    },
  };
}

function toRgb(photo: Sharp): Promise<Buffer> {
  return photo.flatten().toColourspace('srgb').raw({ depth: 'uchar' }).toBuffer();
}

/** Some phones and webcams write odd JPEG headers round sound pixels. Other warnings mean that pixels are lost. */
function isHarmless(warning: unknown): boolean {
  return /Invalid SOS parameters|extraneous bytes before marker 0x(?!d\d)/.test(messageOf(warning));
}

async function fileLength(path: string): Promise<number> {
  const stats = await access(path, constants.R_OK)
    .then(() => stat(path))
    .catch(fileError(path, 'read it'));
  if (!stats.isFile())
    throw new OrchardError('FILE_ERROR', `${path}: expected a photo file, got a folder or device`);
  return stats.size;
}

export function undecodable(name: string): (cause: unknown) => never {
  return (cause) => {
    const detail = messageOf(cause).split('\n')[0];
    const problem = /unsupported image format|heif/i.test(messageOf(cause))
      ? 'not a photo in a format that can be read; save it as JPEG, PNG, WebP or TIFF'
      : `the photo is damaged (${detail}); copy or save it again`;
    throw new OrchardError('INVALID_IMAGE', `${name}: ${problem}`, { cause });
  };
}
