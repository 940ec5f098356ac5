import { invalidArgument, messageOf, OrchardError } from '../core/errors.js';
import { checkLimit } from '../core/limits.js';

/**
 * The pixels of a `File` or `Blob`, an image, a canvas, a video's current frame or a `VideoFrame`, at its own size.
 * Photos are turned as their EXIF orientation says, and transparent parts become black. It works in workers too.
 */
export async function readImage(source: ImageBitmapSource): Promise<ImageData> {
  const bitmap = await decode(source);
  try {
    const { width, height } = bitmap;
    checkLimit('image', width * height, 'pixels');
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context)
      throw new OrchardError('LIMIT_EXCEEDED', `image: this browser has no canvas of ${width}×${height}`);
    context.fillRect(0, 0, width, height);
    context.drawImage(bitmap, 0, 0);
    return context.getImageData(0, 0, width, height);
  } catch (cause) {
    if (cause instanceof OrchardError) throw cause;
    const advice = (cause as Error).name === 'SecurityError' ? '; load it with crossOrigin set' : '';
    throw new OrchardError(
      'INVALID_IMAGE',
      `The image: its pixels cannot be read (${messageOf(cause)})${advice}`,
      { cause },
    );
  } finally {
    bitmap.close();
  }
}

async function decode(source: ImageBitmapSource): Promise<ImageBitmap> {
  try {
    // An <img> may still be loading.
    await (source as Partial<HTMLImageElement> | undefined)?.decode?.();
    return await createImageBitmap(source);
  } catch (cause) {
    if (cause instanceof TypeError)
      throw invalidArgument('image', 'a File, image, canvas, video or VideoFrame', source);
    const problem =
      source instanceof Blob
        ? 'not a photo that this browser can read; save it as JPEG, PNG or WebP'
        : `it holds no picture (${messageOf(cause)})`;
    throw new OrchardError('INVALID_IMAGE', `${(source as File).name || 'The image'}: ${problem}`, { cause });
  }
}
