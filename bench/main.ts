import { program } from 'commander';
import { readdir } from 'node:fs/promises';
import { cpus } from 'node:os';
import { basename } from 'node:path';
import type { Row } from './harness/measure.js';
import { runInChromium, runInNode, type Options } from './harness/platforms.js';
import { publish } from './harness/publish.js';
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
  .option('--write', 'put the results into bench/results.jsonl and docs/performance.md')
  .parse();

/** The files of cases that OpenCV.js takes part in. They load no Node module. */
const PORTABLE = ['geometry', 'image', 'morphology', 'ellipse'];

const all = (await readdir('bench/cases')).map((file) => basename(file, '.ts'));
const named = all.filter((folder) => program.args.includes(folder));
const folders = named.length > 0 ? named : all;
const filters = program.args.filter((filter) => !all.includes(filter));
const options = { ...program.opts<Options & { chromium?: string; write?: boolean }>(), filters };
if (options.write && (filters.length > 0 || options.source || !options.python)) {
  program.error('--write takes whole files of cases, the built package and all peers');
}

const rows: Row[] = [];
const report = (row: Row): void => {
  rows.push(row);
  console.log(lineOf(row));
};
const portable = folders.filter((folder) => PORTABLE.includes(folder));
const version = options.chromium
  ? await runInChromium(options.chromium, portable, options, report)
  : await runInNode(folders, options, report);
if (rows.length === 0) program.error(`No case matches ${program.args.join(' ')}`);

if (options.write) {
  const platform = options.chromium ? 'Chromium' : 'Node';
  const setting = `${version}, ${cpus().length} cores of ${cpus()[0].model}, seed ${options.seed}`;
  await publish(rows.map((row) => ({ ...row, platform, setting })));
}
