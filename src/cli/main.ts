#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { convertCommand } from './convert.js';
import { detectCommand } from './detect.js';
import { dragonFruitCommand } from './dragon-fruit.js';
import { evaluateCommand } from './evaluate/command.js';
import { inspectCommand } from './inspect.js';
import { litchiCommand } from './litchi.js';
import { prepareCommand } from './prepare.js';
import { segmentCommand } from './segment.js';
import { reportError } from './terminal.js';

const { version, description } = createRequire(import.meta.url)('orchard-vision/package.json');

const program = new Command('orchard-vision')
  .description(description)
  .version(version)
  .addCommand(dragonFruitCommand())
  .addCommand(litchiCommand())
  .addCommand(detectCommand())
  .addCommand(segmentCommand())
  .addCommand(evaluateCommand())
  .addCommand(convertCommand())
  .addCommand(prepareCommand())
  .addCommand(inspectCommand());

// A reader such as `head` may leave early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') reportError(`cannot write the results (${error.message})`);
  process.exit();
});

await program.parseAsync().catch(reportError);
