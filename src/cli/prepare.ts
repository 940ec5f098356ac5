import { Command } from 'commander';
import { pairingNotes, photoCount } from '../labels/folder/notes.js';
import { prepareDataset } from '../labels/folder/prepare-dataset.js';
import { writeLabelFolder } from '../node/write-label-folder.js';
import { numberFrom } from './flag-values.js';
import { labelFlags, openLabels, printNotes, type LabelFlags } from './label-flags.js';
import { oneLine, print } from './terminal.js';

interface PrepareFlags extends LabelFlags {
  out: string;
  credit?: string;
  valShare?: number;
}

export function prepareCommand(): Command {
  const command = new Command('prepare')
    .description('lay a labelled folder out for orchard-train')
    .requiredOption('--out <folder>', 'a new or empty folder')
    .option('--credit <text>', "whose photos these are, for the trained model's card")
    .option(
      '--val-share <fraction>',
      'how much to validate on, where the labels have no such split (default: 0.15)',
      numberFrom(0, 1),
    );
  return labelFlags(command).action(async (path: string, flags: PrepareFlags) => {
    const labels = await openLabels(path, flags);
    const { files, train, val, classes, maskClasses, notes } = prepareDataset(labels, {
      credit: flags.credit,
      validationShare: flags.valShare,
    });
    await writeLabelFolder(flags.out, files, labels.source, { upright: true });
    printNotes([...pairingNotes(labels), ...notes]);
    print(oneLine(`${flags.out}: ${photoCount(train)} to train on, ${val} to validate on`));
    if (classes.length > 0) print(oneLine(`objects: ${classes.join(', ')}`));
    if (maskClasses) print(oneLine(`masks: ${maskClasses.join(', ')}`));
  });
}
