import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { writeFileSafely } from '../../src/node/write-file.js';
import { failure } from '../runtime/runtimes.js';
import { scratch } from './scratch.js';

const source = new URL('../../src/node/write-file.ts', import.meta.url);

/** Writes 64 MB over `path` in another process, with `meanwhile` run at each turn of its event loop. */
async function writeElsewhere(path, { shell = '', meanwhile = '' }) {
  const script = `import { writeFileSafely } from '${source}';
    import { readdirSync } from 'node:fs';
    process.on('SIGXFSZ', () => {}); // A full disk sends no signal.
    const timer = setInterval(() => { ${meanwhile} });
    await writeFileSafely(process.argv[1], new Uint8Array(2 ** 26)).catch((error) => console.log(error.message));
    clearInterval(timer);`;
  const command = `${shell} exec "$0" --import tsx --input-type module -e "$1" "$2"`;
  const child = spawn('sh', ['-c', command, process.execPath, script, path]);
  const [output, [, signal]] = await Promise.all([child.stdout.toArray(), once(child, 'exit')]);
  return { output: output.join(''), signal };
}

it('makes folders, and replaces a file only if asked', async () => {
  const path = scratch();
  await writeFileSafely(path('a/b.txt'), 'one');
  await writeFileSafely(path('a/b.txt'), 'two');
  await expect(writeFileSafely(path('a/b.txt'), 'three', { replace: false })).rejects.toThrow(
    failure('FILE_ERROR', /exists/),
  );
  expect([readdirSync(path('a')), readFileSync(path('a/b.txt'), 'utf8')]).toEqual([['b.txt'], 'two']);
});

it.skipIf(process.platform === 'win32')('leaves the old file alone when there is no more room', async () => {
  const path = scratch({ result: 'old' });
  const { output } = await writeElsewhere(path('result'), { shell: 'ulimit -f 2000;' });
  expect(output).toMatch(/result: cannot write it \(file too large\)/);
  expect([readdirSync(path()), readFileSync(path('result'), 'utf8')]).toEqual([['result'], 'old']);
});

it.skipIf(process.platform === 'win32')('leaves the old file alone on Ctrl-C', async () => {
  const path = scratch({ result: 'old' });
  const meanwhile = `if (readdirSync(${JSON.stringify(path())}).length > 1) process.kill(process.pid, 'SIGINT');`;
  expect((await writeElsewhere(path('result'), { meanwhile })).signal).toBe('SIGINT');
  expect([readdirSync(path()), readFileSync(path('result'), 'utf8')]).toEqual([['result'], 'old']);
});
