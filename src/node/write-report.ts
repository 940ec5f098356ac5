import { renderReport } from '../evaluate/report/render-report.js';
import type { Evaluation } from '../evaluate/types.js';
import { readPhotoBytes } from '../labels/folder/read-labels.js';
import type { LabelFolder } from './label-folder.js';
import { importSharp } from './peers.js';
import { readImage } from './read-image.js';
import { writeFileSafely } from './write-file.js';

/** The longer side of the report's photos, in pixels. */
const PICTURE_SIDE = 640;

/** Writes an evaluation's HTML report, with small copies of its worst photos from `labels` inside. Needs `sharp`. */
export async function writeReport(
  path: string,
  evaluation: Evaluation,
  labels: LabelFolder,
  title?: string,
): Promise<void> {
  const sharp = await importSharp();
  const pictures = [];
  for (const { truth } of evaluation.worst) {
    const photo = labels.photos.find(({ image, pixels }) => image === truth.image && pixels !== 'missing');
    if (!photo) {
      pictures.push(undefined);
      continue;
    }
    const { data, width, height } = await readImage(await readPhotoBytes(labels.source, photo));
    const small = sharp(data, { raw: { width, height, channels: 3 } }).resize(PICTURE_SIDE, PICTURE_SIDE, {
      fit: 'inside',
      withoutEnlargement: true,
    });
    pictures.push(
      `data:image/jpeg;base64,${(await small.jpeg({ quality: 70 }).toBuffer()).toString('base64')}`,
    );
  }
  await writeFileSafely(path, renderReport(evaluation, { title, pictures }));
}
