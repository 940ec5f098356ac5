/* eslint-disable @typescript-eslint/no-require-imports */
const assert = require('node:assert/strict');
const { OrchardError } = require('orchard-vision');
const { loadLitchiPipeline, readImage } = require('orchard-vision/node');

async function main() {
  const pipeline = await loadLitchiPipeline();
  const { cuts } = await pipeline.run(await readImage('litchi.jpg'));
  assert.ok(cuts.length > 0);
  await pipeline.dispose();
  assert.equal((await import('orchard-vision')).OrchardError, OrchardError);
}

main();
