// Bundles single imports from the package's root for a browser, and fails if one is over its budget.
import { build } from 'esbuild';
import { gzipSync } from 'node:zlib';

const STAGES = 'createOnnxSession, createDetector, createSegmenter, createClassifier';

/** In bytes, minified and gzipped. ONNX Runtime and the models come on top. */
const BUDGETS = {
  fitEllipse: 4000,
  nms: 4000,
  detectDragonFruit: 35_000,
  segmentLitchiBranches: 35_000,
  [`detectDragonFruit, ${STAGES}`]: 45_000,
  [`segmentLitchiBranches, ${STAGES}`]: 45_000,
};

for (const [names, budget] of Object.entries(BUDGETS)) {
  const { outputFiles } = await build({
    stdin: { contents: `export { ${names} } from 'orchard-vision';`, resolveDir: '.' },
    bundle: true,
    minify: true,
    format: 'esm',
    write: false,
  });
  const size = gzipSync(outputFiles[0].contents).length;
  console.log(
    `${size > budget ? 'OVER' : 'ok  '} ${(size / 1000).toFixed(1)} kB of ${budget / 1000}: ${names}`,
  );
  if (size > budget) process.exitCode = 1;
}
