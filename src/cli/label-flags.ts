// The argument and flags of every command that reads a labelled folder.
import { Option, type Command } from 'commander';
import { LABEL_FORMATS, type LabelFormat } from '../labels/folder/types.js';
import { readLabelFolder, type LabelFolder } from '../node/label-folder.js';
import { commaList } from './flag-values.js';
import { warn } from './terminal.js';

export interface LabelFlags {
  labelFormat?: LabelFormat;
  labelClasses?: string[];
}

export function labelFlags(command: Command): Command {
  return command
    .argument('<labels>', 'a folder of photos with LabelMe, COCO, VOC or YOLO labels')
    .addOption(
      new Option('--label-format <name>', 'the format to read, where the folder has several').choices(
        LABEL_FORMATS,
      ),
    )
    .option(
      '--label-classes <names>',
      'class names by id, for YOLO files or class PNGs that have none',
      commaList,
    );
}

export function openLabels(path: string, { labelFormat, labelClasses }: LabelFlags): Promise<LabelFolder> {
  return readLabelFolder(path, { format: labelFormat, classes: labelClasses });
}

export function printNotes(notes: readonly string[]): void {
  for (const note of notes) warn(`note: ${note}`);
}
