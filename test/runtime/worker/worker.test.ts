import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import { build } from 'esbuild';
import { afterAll, expect, it } from 'vitest';
import { loadLitchiPipeline } from '../../../src/node/load-pipelines.js';
import { connectPipeline } from '../../../src/runtime/worker/connect-pipeline.js';
import { chainModel, frameOf } from '../graphs.js';

// Threads cannot load TypeScript.
const folder = mkdtempSync(join(tmpdir(), 'orchard-'));
afterAll(() => rmSync(folder, { recursive: true }));
symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
await build({
  entryPoints: ['test/runtime/worker/fixture.ts', 'src/node/load-workers.ts', 'src/node/pipeline-worker.ts'],
  entryNames: '[name]',
  outdir: folder,
  bundle: true,
  platform: 'node',
  external: ['onnxruntime-*', 'sharp'],
  define: { 'import.meta.url': '__filename' },
});
const connect = (file = 'fixture.js', options = {}) =>
  connectPipeline(new Worker(join(folder, file)), options);
const image = { data: Uint8Array.of(1, 2, 3, 4), width: 2, height: 2 };

it('gives back ndarrays and error codes, goes on after a failure, and leaves the image whole', async () => {
  const pipeline = await connect();
  await expect(pipeline.run(image, { action: 'refuse' })).rejects.toMatchObject({
    name: 'OrchardError',
    code: 'INVALID_IMAGE',
  });
  await expect(pipeline.run(image, { action() {} })).rejects.toThrow(/plain data/);
  const running = pipeline.run(image, { action: 'flip' });
  await Promise.all([pipeline.dispose(), pipeline.dispose()]);
  expect([(await running).list[0].mask.get(0, 1), image.data.length]).toEqual([4, 4]);
  await expect(pipeline.run(image)).rejects.toMatchObject({ code: 'DISPOSED' });
});

it('passes an abort on to the worker', async () => {
  const pipeline = await connect();
  await expect(
    pipeline.run(image, { action: 'wait', signal: AbortSignal.timeout(20) }),
  ).rejects.toMatchObject({ name: 'TimeoutError' });
  await pipeline.dispose();
});

it.each([
  ['crash', /JSON/],
  ['exit', /status 3/],
])('rejects every call after a %s', async (action, cause) => {
  const pipeline = await connect();
  const runs = await Promise.allSettled(['wait', action].map((action) => pipeline.run(image, { action })));
  expect(runs.map(({ reason }) => reason.message)).toEqual([
    expect.stringMatching(cause),
    expect.stringMatching(cause),
  ]);
  await expect(pipeline.run(image, { action: 'flip' })).rejects.toThrow(/worker stopped/);
  await pipeline.dispose();
});

it('rejects a worker that does not start', async () => {
  await expect(connect('absent.js')).rejects.toThrow(/worker stopped.*absent/);
});

it('runs a real pipeline with the results of a local one', async () => {
  const { loadLitchiWorker } = createRequire(import.meta.url)(join(folder, 'load-workers.js'));
  await expect(loadLitchiWorker({ segmenter: join(folder, 'absent.onnx') })).rejects.toMatchObject({
    code: 'FILE_ERROR',
  });
  const segmenter = {
    model: chainModel({ dims: [1, 3, 64, 64] }, [['Identity']]),
    card: { input: { scaling: 'signed' } },
  };
  const photo = frameOf(64, 64, (x, y) =>
    Math.hypot(x - 32, y - 50) < 9 ? [0, 0, 255] : Math.abs(x - 32) < 2 && y < 50 ? [0, 255, 0] : [255, 0, 0],
  );
  const pipelines = await Promise.all([loadLitchiPipeline({ segmenter }), loadLitchiWorker({ segmenter })]);
  const [local, remote] = await Promise.all(pipelines.map((pipeline) => pipeline.run(photo)));
  await Promise.all(pipelines.map((pipeline) => pipeline.dispose()));
  expect(local.graph.edges).not.toHaveLength(0);
  expect(remote).toEqual(local);
});
