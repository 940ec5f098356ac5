import { Command, InvalidArgumentError, Option } from 'commander';
import { TASKS } from '../../evaluate/choose-scorer.js';
import { tablesOf } from '../../evaluate/tables.js';
import type { Evaluation, EvaluationTask } from '../../evaluate/types.js';
import { listNote, pairingNotes } from '../../labels/folder/notes.js';
import { hasPixelLabels } from '../../labels/folder/read-voc.js';
import { SPLITS, type LabeledPhoto, type Split } from '../../labels/folder/types.js';
import { labelError } from '../../labels/text.js';
import { PROTOCOL_NAMES } from '../../metrics/protocols.js';
import type { LabelFolder } from '../../node/label-folder.js';
import { writeReport } from '../../node/write-report.js';
import { commaList, integerFrom } from '../flag-values.js';
import { labelFlags, openLabels, printNotes, type LabelFlags } from '../label-flags.js';
import { tableRow } from '../table.js';
import { print } from '../terminal.js';
import { MODELS, type ModelFlags } from './models.js';
import { scoreFiles, scoreModel, type ScoreFlags } from './score.js';

interface Flags extends LabelFlags, ScoreFlags, ModelFlags {
  json?: boolean;
  report?: string;
  split?: Split | 'all';
  predictions?: string[];
}

export function evaluateCommand(): Command {
  const command = new Command('evaluate').description(
    'score a pipeline, a model or predictions on labelled photos',
  );
  for (const task of TASKS) command.addCommand(taskCommand(task));
  return command;
}

function taskCommand(task: EvaluationTask): Command {
  const command = new Command(task)
    .description(`score ${MODELS[task].description}`)
    .option('--json', 'print JSON in place of tables')
    .option('--report <file.html>', 'also write a report with curves and the worst photos', htmlName)
    .addOption(
      new Option('--split <name>', 'the part to score (default: val or test, if there is one)').choices([
        ...SPLITS,
        'all',
      ]),
    )
    .option(
      '--predictions <path>',
      'score these in place of a model; may be given twice',
      (path, paths: string[] = []) => [...paths, path],
    )
    .option('--rename <pairs>', 'new class names, such as side=ripe,front=ripe or *=fruit', renamePairs)
    .option('--resamples <count>', 'for the confidence intervals (default: 1000)', integerFrom(0, 100_000));
  if (task === 'detection' || task === 'dragon-fruit') {
    const usual = task === 'detection' ? 'coco' : 'yolov7';
    command
      .addOption(
        new Option('--protocol <name>', `how AP is defined (default: ${usual})`).choices(PROTOCOL_NAMES),
      )
      .option(
        '--max-detections <count>',
        'the most that count in a photo, by class (default: all)',
        integerFrom(1, Infinity),
      );
  }
  if (task === 'detection')
    command.addOption(
      new Option('--compare <what>', 'what IoU is taken of (default: box)').choices(['box', 'mask']),
    );

  return MODELS[task].addFlags(labelFlags(command)).action(async (path: string, flags: Flags) => {
    const all = await openLabels(path, flags);
    const { labels, notes } = choosePhotos(task, path, all, flags.split);
    const evaluation = flags.predictions
      ? await scoreFiles(task, labels, all, flags.predictions, flags)
      : await scoreModel(task, labels, flags);
    evaluation.notes.unshift(...notes, ...pairingNotes(all));
    printEvaluation(evaluation, flags);
    if (flags.report) await writeReport(flags.report, evaluation, labels, `Evaluation on ${path}`);
  });
}

/** Scoring the photos that a model was trained on would flatter it, so a held-out part is the default. */
function choosePhotos(task: EvaluationTask, path: string, all: LabelFolder, wanted: Flags['split']) {
  const split =
    wanted ?? ['val', 'test'].find((name) => all.photos.some((photo) => photo.split === name)) ?? 'all';
  const inSplit = all.photos.filter((photo) => split === 'all' || photo.split === split);
  const isScored = (photo: LabeledPhoto): boolean =>
    !['litchi', 'segmentation'].includes(task) || hasPixelLabels(all, photo);
  const photos = inSplit.filter(isScored);
  if (photos.length === 0)
    throw labelError(
      path,
      `no photo has labels for ${task}${split === 'all' ? '' : ` in the split ${split}`}`,
    );
  const notes = [
    ...(inSplit.length < all.photos.length
      ? [`Scored the split ${split}: ${inSplit.length} of ${all.photos.length} photos`]
      : []),
    ...listNote(
      'Photos without a class PNG, left out',
      inSplit.filter((photo) => !isScored(photo)).map(({ image }) => image),
    ),
  ];
  return { labels: { ...all, photos }, notes };
}

function printEvaluation(evaluation: Evaluation, { json }: Flags): void {
  printNotes(evaluation.notes);
  const worst = evaluation.worst.map(({ truth, summary }) => ({ image: truth.image, summary }));
  if (json) return print(JSON.stringify({ ...evaluation, worst }));
  const tables = tablesOf(evaluation).map(({ title, rows }) => {
    const widths = rows[0].map((name, i) => [name, Math.max(...rows.map((row) => row[i].length))]);
    return [title, ...rows.map((row) => tableRow(Object.fromEntries(widths), row))].join('\n');
  });
  print(tables.join('\n\n'));
}

/** The file is replaced, so a slip must not name a photo or a label file. */
function htmlName(path: string): string {
  if (/\.html?$/i.test(path)) return path;
  throw new InvalidArgumentError('Expected a name that ends in .html.');
}

function renamePairs(text: string): Record<string, string> {
  const pairs = commaList(text).map((pair) => pair.split('=').map((name) => name.trim()));
  if (pairs.every((pair) => pair.length === 2 && pair.every(Boolean))) return Object.fromEntries(pairs);
  throw new InvalidArgumentError('Expected OLD=NEW pairs, with commas between them.');
}
