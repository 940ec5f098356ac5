import { randomUUID } from 'node:crypto';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { fileError } from './file-error.js';

/** Writes a whole file or nothing: after an error or Ctrl-C, what was there before still is. It makes the folder. */
export async function writeFileSafely(
  path: string,
  data: string | Uint8Array,
  { replace = true }: { replace?: boolean } = {},
): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch(fileError(dirname(path), 'make the folder'));
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  const discard = () => rmSync(draft, { force: true });
  const stopWatching = onExit(discard);
  try {
    // Made at once, so that it cannot appear after an exit has tried to remove it.
    writeFileSync(draft, '', { flag: 'wx' });
    await writeFile(draft, data, { flag: 'r+', flush: true });
    if (!replace && existsSync(path)) throw new Error('the file exists already');
    await rename(draft, path);
  } catch (error) {
    discard();
    fileError(path, 'write it')(error);
  } finally {
    stopWatching();
  }
}
