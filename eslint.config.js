import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder imports only from the rows above its own. */
const layers = [
  ['core'],
  ['geometry'],
  ['image'],
  ['morphology'],
  ['ellipse'],
  ['postprocess'],
  ['metrics'],
  ['runtime'],
  ['pipelines'],
  ['labels', 'draw'],
  ['evaluate'],
  ['node', 'browser'],
  ['cli'],
];

function importDirection(folder, row) {
  const barred = layers
    .slice(row)
    .flat()
    .filter((other) => other !== folder);
  const patterns = [
    {
      regex: `^(\\.\\./)+(${[...barred, 'index\\.js'].join('|')})(/|$)`,
      message: `src/${folder} imports only from the layers above it.`,
    },
  ];
  if (folder !== 'node' && folder !== 'cli') {
    patterns.push({
      regex: '^(node:|sharp$|onnxruntime-)',
      allowTypeImports: true,
      message: 'Only src/node and src/cli may load Node modules or a runtime.',
    });
  }
  return {
    files: [`src/${folder}/**`],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  };
}

export default defineConfig(
  globalIgnores(['**/dist', 'out', 'docs/api', '**/.venv']),
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['src/**'], rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' } },
  layers.flatMap((folders, row) => folders.map((folder) => importDirection(folder, row))),
);
