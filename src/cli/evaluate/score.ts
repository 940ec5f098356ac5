import { pMapIterable } from 'p-map';
import { messageOf, OrchardError } from '../../core/errors.js';
import { evaluatePredictions } from '../../evaluate/evaluate-predictions.js';
import { createEvaluator, type Evaluator } from '../../evaluate/evaluator.js';
import { parseResults } from '../../evaluate/parse-results.js';
import type { Evaluation, EvaluationTask, EvaluatorOptions } from '../../evaluate/types.js';
import { listNote } from '../../labels/folder/notes.js';
import { readPhotoBytes } from '../../labels/folder/read-labels.js';
import type { LabeledPhoto } from '../../labels/folder/types.js';
import { LITCHI_CLASSES } from '../../labels/from-results.js';
import { labelError } from '../../labels/text.js';
import type { Annotation } from '../../labels/types.js';
import { sum } from '../../metrics/statistics.js';
import { readLabelFile, readLabelFolder, type LabelFolder } from '../../node/label-folder.js';
import { readImage } from '../../node/read-image.js';
import { loaderFrom } from '../runtime-flags.js';
import { startProgress } from '../terminal.js';
import { MODELS, type ModelFlags } from './models.js';
import { timedLoader } from './timed-loader.js';

export type ScoreFlags = Pick<
  EvaluatorOptions,
  'rename' | 'resamples' | 'protocol' | 'compare' | 'maxDetections'
>;

const JSON_LINES = /\.(jsonl|ndjson)$/i;

/** Runs a model on each photo. A photo that fails ends it, since figures without it would mislead. */
export async function scoreModel(
  task: EvaluationTask,
  labels: LabelFolder,
  flags: ScoreFlags & ModelFlags,
): Promise<Evaluation> {
  const photos = labels.photos.filter(({ pixels }) => pixels !== 'missing');
  const times = new Map<string, number>();
  const model = await MODELS[task].open({ ...flags, loader: timedLoader(loaderFrom(flags), times) });
  const progress = startProgress(photos.length);
  let evaluator: Evaluator | undefined;
  try {
    for await (const { photo, image } of pMapIterable(photos, (one) => decode(labels, one), {
      concurrency: 2,
    })) {
      times.clear();
      const { shapes, classes, milliseconds: total } = await model.predict(image);
      const stages = {
        ...Object.fromEntries(times),
        'outside the models': Math.max(0, total - sum([...times.values()])),
      };
      // The first run also warms the models up, so it is not timed.
      const time = evaluator && { total, stages };
      evaluator ??= createEvaluator(task, labels, { ...flags, predictedClasses: classes });
      evaluator.add(photo, shapes, time);
      progress.step();
    }
  } finally {
    progress.stop();
    await model.dispose();
  }
  if (!evaluator)
    throw new OrchardError(
      'INVALID_LABELS',
      `none of the ${labels.photos.length} labelled photos is in the folder`,
    );
  return evaluator.compute();
}

/** `all` holds the photos of every split, whose sizes and ids the predictions may refer to. */
export async function scoreFiles(
  task: EvaluationTask,
  labels: LabelFolder,
  all: LabelFolder,
  paths: string[],
  flags: ScoreFlags & ModelFlags,
): Promise<Evaluation> {
  const predictions: Annotation[][] = [];
  const notes: string[] = [];
  for (const path of paths) {
    if (JSON_LINES.test(path)) {
      predictions.push(parseResults(await readLabelFile(path), { file: path }));
      continue;
    }
    const set = await readLabelFolder(path, {
      truth: all,
      classes: flags.classes ?? (task === 'litchi' ? LITCHI_CLASSES : undefined),
    });
    // A list of COCO results is read as one entry for each labelled photo, also those that it does not name.
    predictions.push(set.photos.filter(({ shapes }) => set.format !== 'coco' || shapes.length > 0));
    const read = new Set(set.photos.flatMap(({ image, labelFile }) => [image, labelFile]));
    notes.push(
      ...listNote(
        'Prediction files of no labelled photo',
        set.labelsWithoutPhotos.filter((file) => !read.has(file)),
      ),
    );
  }
  if (task === 'litchi' && paths.length === 1 && JSON_LINES.test(paths[0])) {
    throw labelError(paths[0], 'it holds only the cuts; give the folder of masks as a second --predictions');
  }
  const evaluation = evaluatePredictions(task, labels, predictions.flat(), {
    ...flags,
    predictedClasses: flags.classes,
  });
  return { ...evaluation, notes: [...evaluation.notes, ...notes] };
}

async function decode({ source }: LabelFolder, photo: LabeledPhoto) {
  const image = await readImage(await readPhotoBytes(source, photo)).catch((cause) => {
    throw new OrchardError(cause.code, `${photo.image}: ${messageOf(cause)}`, { cause });
  });
  if (image.width === photo.width && image.height === photo.height) return { photo, image };
  throw labelError(
    photo.image,
    `the labels are for ${photo.width}×${photo.height} pixels, but it shows ${image.width}×${image.height}`,
  );
}
