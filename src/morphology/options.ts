import { invalidArgument } from '../core/errors.js';

/** A kernel or a number in the place of the options would otherwise be read as "all defaults". */
export function checkOptions<Options extends object>(options: Options): Options {
  if (typeof options === 'object' && options !== null && !('data' in options)) return options;
  throw invalidArgument('options', 'an object of named options', options);
}
