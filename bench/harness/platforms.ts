import { build, type BuildOptions } from 'esbuild';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { measure, type Row, type Settings } from './measure.js';
import { pythonPeers } from './python.js';

export interface Options extends Settings {
  /** The interpreter of the native peers, or false to leave them out. */
  python: string | false;
  /** Whether to time src/ and not the built package. */
  source?: boolean;
}

const require = createRequire(import.meta.url);

/** Returns Node's version. */
export async function runInNode(folders: string[], options: Options, report: (row: Row) => void) {
  const cv = await require('@techstark/opencv-js');
  const python = options.python ? pythonPeers(options.python) : undefined;
  // Inside the package, so that its own name resolves.
  await mkdir('out', { recursive: true });
  const outdir = await mkdtemp('out/bench-');
  try {
    const entryPoints = folders.map((folder) => `bench/cases/${folder}.ts`);
    await build({ ...bundling(options), entryPoints, outdir, platform: 'node', packages: 'external' });
    for (const folder of folders) {
      const cases = await import(pathToFileURL(resolve(outdir, `${folder}.js`)).href);
      await measure(folder, cases.default, options, { cv, python: python?.contender, report });
    }
    return process.versions.node;
  } finally {
    python?.close();
    await rm(outdir, { recursive: true });
  }
}

/** Runs the cases in a blank page that loads nothing from the network. Returns the browser's version. */
export async function runInChromium(
  executablePath: string,
  folders: string[],
  options: Options,
  report: (row: Row) => void,
): Promise<string> {
  const { chromium } = await import('playwright-core');
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.exposeFunction('report', report);
    await page.addScriptTag({ path: require.resolve('@techstark/opencv-js') });
    for (const folder of folders) {
      const contents = `
        import cases from './bench/cases/${folder}.ts';
        import { measure } from './bench/harness/measure.ts';
        window.run = async (settings) => measure('${folder}', cases, settings, { cv: await cv, report });`;
      const stdin = { contents, resolveDir: '.' };
      const { outputFiles } = await build({ ...bundling(options), stdin, format: 'iife', write: false });
      await page.addScriptTag({ content: outputFiles[0].text });
      await page.evaluate(`run(${JSON.stringify(options)})`);
    }
    return browser.version();
  } finally {
    await browser.close();
  }
}

function bundling({ source }: Options): BuildOptions {
  const alias = { 'orchard-vision': './src/index.ts', 'orchard-vision/node': './src/node/index.ts' };
  return { bundle: true, format: 'esm', target: 'es2022', alias: source ? alias : {} };
}
