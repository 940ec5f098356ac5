import { existsSync } from 'node:fs';
import { join, parse } from 'node:path';
import type { Size } from '../core/types.js';
import { formatLabelMe } from '../labels/labelme/format.js';
import type { Shape } from '../labels/types.js';
import { writeFileSafely } from '../node/write-file.js';
import { warn } from './terminal.js';

export const LABELME_HELP = 'write NAME.json beside each photo that has none, to correct in LabelMe';

/** Writes predictions where LabelMe looks for a photo's labels. A file that is there stays as it is. */
export async function saveLabelMe(photo: string, { width, height }: Size, shapes: Shape[]): Promise<void> {
  const { dir, name, base } = parse(photo);
  const path = join(dir, `${name}.json`);
  const existing = [path, join(dir, `${name}.JSON`)].find(existsSync);
  if (existing) return warn(`note: ${existing} exists, and is kept`);
  await writeFileSafely(path, formatLabelMe({ image: base, width, height, shapes }), { replace: false });
}
