import { writeFile } from 'node:fs/promises';
import { defineConfig, type Options } from 'tsup';

// One output file per source file: entries share every module, and bundlers drop the unused ones whole.
const shared: Options = {
  bundle: false,
  clean: true,
  silent: true,
  target: 'es2022',
  outExtension: () => ({ js: '.js' }),
};

export default defineConfig([
  { ...shared, entry: ['src/**/*.ts'], format: 'esm', outDir: 'dist/esm' },
  {
    ...shared,
    entry: ['src/**/*.ts', '!src/cli'],
    format: 'cjs',
    outDir: 'dist/cjs',
    // Its one use is `createRequire`, which takes a path as well.
    define: { 'import.meta.url': '__filename' },
    onSuccess: () => writeFile('dist/cjs/package.json', '{ "type": "commonjs", "sideEffects": false }\n'),
  },
]);
