import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder with these files, for the length of the test. Returns a function that gives paths in it. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'orchard-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name = '') => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }
  return path;
}
