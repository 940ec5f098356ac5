import { Command, Option } from 'commander';
import { conversionLosses, pairingNotes, photoCount } from '../labels/folder/notes.js';
import { LABEL_FORMATS, type LabelFormat } from '../labels/folder/types.js';
import { writeLabels } from '../labels/folder/write-labels.js';
import { writeLabelFolder } from '../node/write-label-folder.js';
import { labelFlags, openLabels, printNotes, type LabelFlags } from './label-flags.js';
import { oneLine, print } from './terminal.js';

export function convertCommand(): Command {
  const command = new Command('convert')
    .description('copy a labelled folder into another label format')
    .addOption(
      new Option('--to <format>', 'the format to write').choices(LABEL_FORMATS).makeOptionMandatory(),
    )
    .requiredOption('--out <folder>', 'a new or empty folder');
  return labelFlags(command).action(
    async (path: string, flags: LabelFlags & { to: LabelFormat; out: string }) => {
      const labels = await openLabels(path, flags);
      await writeLabelFolder(flags.out, writeLabels(labels, flags.to), labels.source);
      printNotes([...pairingNotes(labels), ...conversionLosses(labels, flags.to)]);
      print(
        oneLine(
          `${flags.out}: the labels of ${photoCount(labels.photos.length)}, from ${labels.format} to ${flags.to}`,
        ),
      );
    },
  );
}
