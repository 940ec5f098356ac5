import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Frame } from '../core/types.js';
import { openPhoto } from '../node/read-image.js';

/** The collector lets several photos pile up. From this size on, that costs more than running it does. */
const LARGE_BYTES = 2 ** 24;

/** Each photo in turn, or why it cannot be read. While the caller works on one, the next decodes on another thread. */
export async function* readAhead(
  files: readonly string[],
): AsyncGenerator<{ file: string; image: Frame | Error }> {
  let next = await startDecoding(files[0]);
  for (const [index, file] of files.entries()) {
    const image = await next.image;
    if (!(image instanceof Error) && image.data.length > LARGE_BYTES) collectGarbage();
    // Awaited, since inference blocks the event loop: a decoding that has not begun by then would wait for it.
    if (index + 1 < files.length) next = await startDecoding(files[index + 1]);
    yield { file, image };
  }
}

function startDecoding(file: string): Promise<{ image: Promise<Frame | Error> | Error }> {
  return openPhoto(file).then(
    (photo) => ({ image: photo.decode().catch((error: Error) => error) }),
    (error: Error) => ({ image: error }),
  );
}

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
