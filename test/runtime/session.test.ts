import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { createOnnxSession, createSegmenter } from '../../src/runtime/index.js';
import { chainModel, floats } from './graphs.js';
import { failure, open, RUNTIMES } from './runtimes.js';

const negate = chainModel({ dims: ['batch', -1, 2] }, [['Neg']], 'float32', { name: '荔枝' });
const feed = (value) => ({ images: floats([value, 0], [1, 1, 2]) });

describe.each(RUNTIMES)('%s', (_, ort) => {
  it('tells shapes and metadata', async () => {
    const { inputs, metadata } = await open(negate, ort);
    expect(inputs).toEqual([{ name: 'images', type: 'float32', dims: [-1, -1, 2] }]);
    expect(metadata).toEqual({ orchard_vision: '{"name":"荔枝"}' });
  });

  it('serves overlapping runs, though one fails', async () => {
    const session = await open(negate, ort);
    const runs = [feed(1), { images: floats([1, 2, 3]) }, feed(2)].map((feeds) => session.run(feeds));
    const [first, bad, last] = await Promise.allSettled(runs);
    expect([first.value.step0.data[0], last.value.step0.data[0]]).toEqual([-1, -2]);
    expect(bad.reason).toEqual(failure('INFERENCE_FAILED', /rank/i));
  });

  it('finishes running work before it is disposed, twice', async () => {
    const session = await open(negate, ort);
    const running = session.run(feed(3));
    await Promise.all([session.dispose(), session.dispose()]);
    expect((await running).step0.data[0]).toBe(-3);
    await expect(session.run(feed(1))).rejects.toThrow(failure('DISPOSED', /after dispose/));
  });

  it('names a provider that is not there', async () => {
    const loading = createOnnxSession(ort, negate, { executionProviders: ['abacus'] });
    await expect(loading).rejects.toThrow(failure('INVALID_MODEL', /abacus/));
  });
});

/** A runtime whose runs take a while, and which fails when two overlap, as the browser's does. */
function slowRuntime() {
  const log = [];
  const inner = {
    inputMetadata: [],
    outputMetadata: [],
    release: async () => log.push('release'),
    async run() {
      log.push('start');
      await sleep(5);
      log.push('end');
      return {};
    },
  };
  return { log, ort: { InferenceSession: { create: vi.fn(async () => inner) } } };
}

it('never overlaps runs in one runtime, even of different sessions', async () => {
  const { ort, log } = slowRuntime();
  const sessions = [await createOnnxSession(ort, negate), await createOnnxSession(ort, negate)];
  await Promise.all(sessions.map((session) => session.run({})));
  expect(log).toEqual(['start', 'end', 'start', 'end']);
});

it('rejects at once on an abort, drops queued work, and frees the model only after the rest', async () => {
  const { ort, log } = slowRuntime();
  const session = await createOnnxSession(ort, negate);
  const controller = new AbortController();
  const runs = [session.run({}, controller), session.run({}, controller)];
  await vi.waitUntil(() => log.length > 0, { interval: 0 });
  controller.abort(new Error('enough'));
  for (const run of runs) await expect(run).rejects.toThrow('enough');
  await session.dispose();
  expect(log).toEqual(['start', 'end', 'release']);
});

it('passes session options through', async () => {
  const { ort } = slowRuntime();
  const executionProviders = [{ name: 'cuda', deviceId: 1 }, 'cpu'];
  await createOnnxSession(ort, negate, { executionProviders });
  expect(ort.InferenceSession.create.mock.calls[0][1]).toMatchObject({ executionProviders });
});

it("warms a stage up at the card's size", async () => {
  const session = await open(chainModel({ dims: [-1, 3, -1, -1] }, [['Neg']]));
  const run = vi.fn(session.run);
  await createSegmenter({ ...session, run }, { input: { scaling: 'unit', width: 24, height: 8 } }).warmUp();
  expect(run.mock.calls[0][0].images.dims).toEqual([1, 3, 8, 24]);
});

const text = (content) => new TextEncoder().encode(content);

it.each([
  ['no-such.onnx', 'FILE_ERROR', /^no-such.onnx: cannot read/],
  [text(''), 'INVALID_MODEL', /empty/],
  [text('<!DOCTYPE html>'), 'INVALID_MODEL', /web page/],
  [text('PK\x03\x04 archive/data.pkl'), 'INVALID_MODEL', /PyTorch checkpoint/],
  [text('version https://git-lfs.github.com/spec/v1'), 'INVALID_MODEL', /git lfs pull/],
  [negate.subarray(0, 40), 'INVALID_MODEL', /damaged/],
  [chainModel({ dims: [1] }, [['EfficientNMS_TRT']]), 'INVALID_MODEL', /--max-wh/],
  [42, 'INVALID_ARGUMENT', /a path, a URL or bytes/],
])('says what is wrong with a file (%#)', async (model, code, message) => {
  await expect(open(model)).rejects.toThrow(failure(code, message));
});

it("keeps the secrets in a model's address out of its error", async () => {
  // fetch begins by making this request, and here goes no further.
  const fetch = vi.spyOn(globalThis, 'fetch').mockImplementation(async (url) => void new Request(url));
  const error = await open('https://ann:secret@models.test/a.onnx?token=secret').catch((error) => error);
  fetch.mockRestore();
  expect(error.message).toMatch(/^https:\/\/models.test\/a.onnx: .*user name/);
  expect(inspect(error)).not.toContain('secret');
});
