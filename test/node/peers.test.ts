import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { expect, it } from 'vitest';
import { scratch } from './scratch.js';

const script = `import { importRuntime, importSharp } from './src/node/peers.ts';
  for (const loading of [importSharp, importRuntime, () => importRuntime('web')]) {
    console.log(await loading().then((module) => module.name, (error) => error.code + ' ' + error.message));
  }`;

/** What loading sharp, any runtime and the web runtime gives in a project with only these packages. */
function loadWith(packages) {
  const options = { bundle: true, write: false, format: 'esm', packages: 'external' };
  const [bundle] = buildSync({ stdin: { contents: script, resolveDir: '.' }, ...options }).outputFiles;
  const files = Object.entries(packages).map(([name, code]) => [`node_modules/${name}/index.js`, code]);
  const path = scratch({ 'main.mjs': bundle.text, ...Object.fromEntries(files) });
  return execFileSync(process.execPath, [path('main.mjs')], { encoding: 'utf8' }).split('\n');
}

it('says what to install', () => {
  const [sharp, any, web] = loadWith({});
  expect(sharp).toMatch(/^MISSING_PACKAGE .*not installed. Run: npm install sharp$/);
  expect(any).toMatch(/^MISSING_PACKAGE .*npm install onnxruntime-node \(or onnxruntime-web/);
  expect(web).toMatch(/^MISSING_PACKAGE .*npm install onnxruntime-web$/);
});

it('takes the web runtime where it is the only one', () => {
  expect(loadWith({ 'onnxruntime-web': 'exports.name = "web"' })[1]).toBe('web');
});

it('does not hide a broken native runtime behind the slower one', () => {
  const packages = { 'onnxruntime-node': 'throw new Error("no binary")', 'onnxruntime-web': '' };
  expect(loadWith(packages)[1]).toMatch(/onnxruntime-node, which does not load \(no binary\)/);
});
