// What every command that turns photos into results shares.
import { resolve } from 'node:path';
import { Command } from 'commander';
import { onExit } from 'signal-exit';
import { messageOf, OrchardError } from '../core/errors.js';
import type { Frame } from '../core/types.js';
import type { Shape } from '../labels/types.js';
import { importSharp } from '../node/peers.js';
import { photosAt } from '../node/photo-files.js';
import type { Pipeline } from '../pipelines/loading/pipeline.js';
import { saveLabelMe } from './labelme-output.js';
import { openOutFolder, type OutFolder, type Pictures } from './out-folder.js';
import { readAhead } from './read-ahead.js';
import { tableRow, type Columns } from './table.js';
import { print, reportError, startProgress } from './terminal.js';

export interface PhotoFlags {
  json?: boolean;
  out?: string;
  labelme?: boolean;
}

/** What one command does with a photo. */
export interface Job<Result> extends Pictures<Result> {
  open(files: readonly string[]): Promise<Pipeline<Result>>;
  /** Adds to the pipeline's result what other files say of this photo. */
  refine?(result: Result, file: string, image: Frame): Promise<Result>;
  columns: Columns;
  rows(result: Result): string[][];
  /** The fields of the photo's JSON line, after `file`, `width` and `height`. */
  json(result: Result): object;
  /** The result as labels, for `--labelme`. */
  shapes?(result: Result): Shape[];
}

/** Errors that would come again for every photo. */
const FATAL = ['INVALID_MODEL', 'MISSING_PACKAGE'];

export function photoCommand(name: string, description: string): Command {
  return new Command(name)
    .description(description)
    .argument('<photos...>', 'photos, or folders of them')
    .option('--json', 'print one JSON line a photo, in place of the table')
    .option('--out <folder>', 'write pictures of the results there');
}

/** Runs a job on each photo in order. A bad photo is reported, and the rest go on. */
export async function runOnPhotos<Result>(
  paths: string[],
  flags: PhotoFlags,
  job: Job<Result>,
): Promise<void> {
  const files = await listPhotos(paths);
  if (files.length === 0) return;
  // No photo is read twice, so the decoder's cache would only hold memory.
  (await importSharp()).cache(false);
  const pipeline = await job.open(files);
  const columns = { file: files.reduce((width, file) => Math.max(width, file.length), 4), ...job.columns };
  const progress = startProgress(files.length);
  onExit(() => progress.stop());

  async function handle(file: string, image: Frame, out?: OutFolder<Result>): Promise<void> {
    const found = await pipeline.run(image);
    const result = job.refine ? await job.refine(found, file, image) : found;
    const written = await out?.save(file, image, result).catch(reportError);
    if (flags.labelme && job.shapes) await saveLabelMe(file, image, job.shapes(result)).catch(reportError);
    const { width, height } = image;
    if (flags.json) return print(JSON.stringify({ file, width, height, ...job.json(result), ...written }));
    const rows = job.rows(result);
    for (const row of rows.length > 0 ? rows : [['none']]) print(tableRow(columns, [file, ...row]));
  }

  try {
    const out = flags.out === undefined ? undefined : await openOutFolder(flags.out, files, job);
    if (!flags.json) print(tableRow(columns, Object.keys(columns)));
    for await (const { file, image } of readAhead(files)) {
      if (image instanceof Error) reportError(image);
      else await handle(file, image, out).catch((error) => reportUnlessFatal(file, error));
      progress.step();
    }
  } finally {
    progress.stop();
    await pipeline.dispose();
  }
}

function reportUnlessFatal(file: string, error: unknown): void {
  if (error instanceof OrchardError && FATAL.includes(error.code)) throw error;
  reportError(`${file}: ${messageOf(error)}`);
}

/** Each photo once, however often it is named. */
async function listPhotos(paths: string[]): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of paths) {
    const found = await photosAt(path).catch(reportError);
    if (found?.length === 0)
      reportError(`${path}: no JPEG, PNG, WebP or TIFF photo lies directly in this folder`);
    for (const file of found ?? []) files.set(resolve(file), file);
  }
  return [...files.values()];
}
