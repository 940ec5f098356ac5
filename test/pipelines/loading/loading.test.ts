import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { assembleDragonFruitPipeline, assembleLitchiPipeline } from '../../../src/pipelines/loading/index.js';
import { floats, frameOf } from '../../runtime/graphs.js';
import { maskOf } from '../../support/synthetic.js';

const photo = frameOf(40, 30, () => [0, 0, 0]);

/** A two-class segmenter that sees only background, slowly. */
function fakeSession(card = { task: 'segmentation', input: { scaling: 'unit' } }) {
  return {
    inputs: [{ name: 'images', type: 'float32', dims: [1, 3, 8, 8] }],
    outputs: [{ name: 'logits', type: 'float32', dims: [1, 1, 8, 8] }],
    metadata: { orchard_vision: JSON.stringify(card) },
    run: vi.fn(() => sleep(2, { logits: floats(Array(64).fill(-5), [1, 1, 8, 8]) })),
    dispose: vi.fn(),
  };
}

const loaderOf = (session) => ({ open: vi.fn(async () => session), openStarter: vi.fn(async () => session) });

it('finishes running work, then frees its models once', async () => {
  const session = fakeSession();
  const pipeline = await assembleLitchiPipeline(loaderOf(session), { warmUp: true });
  expect(session.run).toHaveBeenCalledTimes(1);
  const running = pipeline.run(photo);
  const disposals = [pipeline.dispose(), pipeline.dispose()];
  await sleep(0);
  expect(await running).toMatchObject({ cuts: [] });
  await Promise.all(disposals);
  expect(session.dispose).toHaveBeenCalledTimes(1);
  await expect(pipeline.run(photo)).rejects.toMatchObject({ code: 'DISPOSED' });
});

it("leaves the caller's session to the caller", async () => {
  const session = fakeSession({});
  const segmenter = { model: session, card: { input: { scaling: 'raw' } } };
  await (await assembleLitchiPipeline(loaderOf(), { segmenter })).dispose();
  expect(session.dispose).not.toHaveBeenCalled();
});

it('frees what it opened when a model is of the wrong kind', async () => {
  const session = fakeSession();
  await expect(assembleDragonFruitPipeline(loaderOf(session))).rejects.toThrow(/is a segmentation model/);
  expect(session.dispose).toHaveBeenCalledTimes(1);
});

it('refuses a misspelt stage, in place of using the starter model', async () => {
  const loading = assembleLitchiPipeline(loaderOf(fakeSession()), { segmenter: { path: 'mine.onnx' } });
  await expect(loading).rejects.toThrow(/one of model, card, got "path"/);
});

it('refuses a model that is given for no stage', async () => {
  const loading = assembleLitchiPipeline(loaderOf(fakeSession()), { model: 'mine.onnx' });
  await expect(loading).rejects.toThrow(/each model under its stage/);
});

it("keeps an option of loading that a run leaves undefined, and refuses a run's bare value", async () => {
  const stages = { detector: async () => [], segmenter: async () => [], classifier: async () => [] };
  const pipeline = await assembleDragonFruitPipeline(loaderOf(), { ...stages, method: 'loaded' });
  await expect(pipeline.run(photo, { method: undefined })).rejects.toThrow(/got "loaded"/);
  expect(await pipeline.run(photo, { method: 'paper' })).toEqual({ fruit: [] });
  await expect(pipeline.run(photo, 'paper')).rejects.toThrow(/named options/);
});

it('tiles a plain function, and goes on after an aborted run', async () => {
  const segmenter = vi.fn(async (crops) =>
    crops.map(({ width, height }) => ({ mask: maskOf(width, height, () => 0) })),
  );
  const pipeline = await assembleLitchiPipeline(loaderOf(), { segmenter, tile: { size: 30 } });
  await expect(pipeline.run(photo, { signal: AbortSignal.abort() })).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect((await pipeline.run(photo)).mask.shape).toEqual([30, 40]);
  expect(segmenter.mock.calls[0][0].map(({ width }) => width)).toEqual([40, 30, 30]);
});
