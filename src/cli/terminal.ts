import { Presets, SingleBar } from 'cli-progress';
import { messageOf } from '../core/errors.js';

const SAVE_CURSOR = '\x1b7';

/** A bar on standard error. It shows only in a terminal. */
export interface Progress {
  step(): void;
  stop(): void;
}

export function startProgress(total: number): Progress {
  const format = '{bar} {value}/{total} photos, {eta_formatted} left';
  const options = { format, clearOnComplete: true, forceRedraw: true, linewrap: true };
  const bar = new SingleBar(options, Presets.shades_classic);
  bar.start(total, 0);
  return {
    step: () => bar.increment(),
    stop() {
      // The bar goes back to the saved place to erase itself, and results have been printed since it was saved.
      if (bar.isActive && process.stderr.isTTY) process.stderr.write(SAVE_CURSOR);
      bar.stop();
    },
  };
}

/** Text as one line that cannot steer the terminal, whatever a file or a model has put in it. */
export function oneLine(text: string): string {
  return text.replace(/\p{Cc}+/gu, ' ');
}

/** Prints a line of results. */
export function print(line: string): void {
  clearBar();
  process.stdout.write(`${line}\n`);
}

/** Prints one line on standard error. */
export function warn(message: string): void {
  clearBar();
  process.stderr.write(`${oneLine(message).trim()}\n`);
}

/** Prints an error as one line, and makes the exit status 1. */
export function reportError(error: unknown): void {
  warn(`error: ${messageOf(error)}`);
  process.exitCode = 1;
}

function clearBar(): void {
  if (!process.stderr.isTTY) return;
  process.stderr.cursorTo(0);
  process.stderr.clearLine(0);
}
