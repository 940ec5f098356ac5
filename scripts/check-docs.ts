// Type-checks every `ts` block of the docs against the built package, and runs those not marked `no-run`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

const FOLDER = 'out/doc-examples';
const BLOCK = /^```ts( no-run)?\n(.*?)^```$/gms;

rmSync(FOLDER, { recursive: true, force: true });
mkdirSync(FOLDER, { recursive: true });
for (const name of ['examples', 'models']) symlinkSync(resolve(name), join(FOLDER, name));

const guides = readdirSync('docs').filter((name) => name.endsWith('.md'));
const examples = ['README.md', ...guides.map((name) => join('docs', name))].flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(BLOCK)].map(([, noRun, code], index) => {
    const name = `${basename(page, '.md')}-${index + 1}`;
    writeFileSync(join(FOLDER, `${name}.ts`), code);
    return { name, runs: !noRun };
  }),
);

const compilerOptions = { moduleDetection: 'force', noUnusedLocals: false, rootDir: '.', outDir: '.' };
const files = examples.map(({ name }) => `${name}.ts`);
const project = { extends: '../../tsconfig.json', compilerOptions, files, include: [] };
writeFileSync(join(FOLDER, 'tsconfig.json'), JSON.stringify(project));
execFileSync('npx', ['tsc', '--project', FOLDER], { stdio: 'inherit' });

const runnable = examples.filter(({ runs }) => runs);
for (const { name } of runnable) {
  execFileSync(process.execPath, [`${name}.js`], { cwd: FOLDER, stdio: ['ignore', 'ignore', 'inherit'] });
}
console.log(`${examples.length} examples compile, and ${runnable.length} of them ran.`);
