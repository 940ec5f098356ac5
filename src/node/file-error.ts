import { getSystemErrorMap } from 'node:util';
import { messageOf, OrchardError } from '../core/errors.js';

/** A handler that rethrows the file system's error as the library's, such as `a.jpg: cannot read it (permission denied)`. */
export function fileError(path: string, action: string): (cause: unknown) => never {
  return (cause) => {
    const reason =
      getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0)?.[1] ?? messageOf(cause);
    throw new OrchardError('FILE_ERROR', `${path}: cannot ${action} (${reason})`, { cause });
  };
}
