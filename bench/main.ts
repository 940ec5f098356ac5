import { program } from 'commander';
import { readdir } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Row } from './harness/measure.js';
import { runInChromium, runInNode, type Options } from './harness/platforms.js';
import { lineOf } from './harness/report.js';

program
  .name('npm run bench --')
  .description('Times the built package beside its peers, after checking that their results agree.')
  .argument('[filters...]', 'a file of bench/cases, and patterns that the names of cases must all match')
  .option('--seed <number>', 'of the inputs', Number, 1)
  .option('--time <ms>', 'spent on each contender in each case', Number, 100)
  .option('--python <command>', 'with bench/requirements.txt installed', process.env.PYTHON ?? 'python3')
  .option('--no-python', 'leave out the native peers')
  .option('--chromium <path>', 'run the cases of OpenCV.js in this browser')
  .option('--source', 'time src/ without building the package')
  .parse();

/** The files of cases that OpenCV.js takes part in. They load no Node module. */
const PORTABLE = ['geometry', 'image', 'morphology', 'ellipse'];

const all = (await readdir('bench/cases')).map((file) => basename(file, '.ts'));
const named = all.filter((folder) => program.args.includes(folder));
const folders = named.length > 0 ? named : all;
const filters = program.args.filter((filter) => !all.includes(filter));
const options = { ...program.opts<Options & { chromium?: string }>(), filters };
const report = (row: Row): void => console.log(lineOf(row));

const portable = folders.filter((folder) => PORTABLE.includes(folder));
if (options.chromium) await runInChromium(options.chromium, portable, options, report);
else await runInNode(folders, options, report);
