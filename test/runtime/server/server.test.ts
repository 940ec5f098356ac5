import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { serverLoader } from '../../../src/node/server-loader.js';
import { createServerSession } from '../../../src/runtime/server/server-session.js';
import { scratch } from '../../node/scratch.js';
import { constantModel, floats } from '../graphs.js';

const LENGTH = 'inference-header-content-length';
const METADATA = {
  inputs: [{ name: 'a', datatype: 'FP32', shape: [-1, 3] }],
  outputs: [{ name: 'a', datatype: 'FP16', shape: [-1] }],
};
const FEEDS = { a: floats([1, 2, 3]) };

/** Sends the inputs back as outputs. */
function echo(response, { headers, body }, { cut = 0 } = {}) {
  const header = Buffer.from(
    JSON.stringify({ outputs: JSON.parse(body.subarray(0, +headers[LENGTH])).inputs }),
  );
  response
    .setHeader(LENGTH, header.length)
    .end(Buffer.concat([header, body.subarray(+headers[LENGTH], body.length - cut)]));
}

async function serve(infer = echo, options = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    if (request.method === 'GET') response.end(JSON.stringify(METADATA));
    else infer(response, requests.at(-1), requests.length - 1);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, requests, close, session: await createServerSession(`${url}/v2/`, 'a/b', options) };
}

it('sends and receives every type of tensor, from any offset', async () => {
  const { session, requests } = await serve(echo, { version: 2, headers: { Authorization: 'Bearer x' } });
  const feeds = {
    bytes: { type: 'uint8', data: Uint8Array.of(9, 1, 2, 3).subarray(1), dims: [3] },
    größe: floats([0.5, NaN], [1, 2]),
    none: floats([], [0, 7]),
    half: { type: 'float16', data: Uint16Array.of(0x3c00), dims: [1] },
    long: { type: 'int64', data: BigInt64Array.of(-(2n ** 60n)), dims: [] },
  };
  expect(await session.run(feeds)).toEqual(feeds);
  expect(session.inputs).toEqual([{ name: 'a', type: 'float32', dims: [-1, 3] }]);
  expect(requests[1]).toMatchObject({
    url: '/v2/models/a%2Fb/versions/2/infer',
    headers: { authorization: 'Bearer x' },
  });
});

it.each([
  [
    "the server's own words",
    (response) => response.writeHead(400).end('{"error":"bad shape"}'),
    /HTTP 400: bad shape$/,
    1,
  ],
  [
    'a server that stays busy',
    (response) => response.writeHead(503).end('draining'),
    /HTTP 503: draining/,
    3,
  ],
  ['silence', () => {}, /no answer within 0.5 s/, 1],
  ['an answer that stalls', (response) => response.write('{'), /no answer within/, 1],
  [
    'a dropped connection',
    (response) => response.write('{', () => response.destroy()),
    /connection failed/,
    3,
  ],
  ['a short tensor', (response, request) => echo(response, request, { cut: 4 }), /8 bytes of 12/, 1],
  ['a web page', (response) => response.end('<html>'), /does not follow/, 1],
  [
    'JSON tensors',
    (response) => response.end('{"outputs":[{"name":"a","datatype":"FP32","shape":[1],"data":[1]}]}'),
    /binary tensor extension/,
    1,
  ],
  ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end(), /redirects/, 1],
])('reports %s', async (_, infer, message, attempts) => {
  const { session, requests } = await serve(infer, { timeout: 500 });
  await expect(session.run(FEEDS)).rejects.toMatchObject({
    code: 'INFERENCE_FAILED',
    message: expect.stringMatching(message),
  });
  expect(requests).toHaveLength(1 + attempts);
});

it('gets past a passing failure, with a bounded number of requests in flight', async () => {
  let [active, most] = [0, 0];
  const { session } = await serve(
    async (response, request, count) => {
      most = Math.max(most, ++active);
      await sleep(20);
      active--;
      if (count === 1) response.writeHead(429).end();
      else echo(response, request);
    },
    { concurrency: 2 },
  );
  const feeds = [0, 1, 2, 3, 4, 5].map((i) => ({ a: floats([i]) }));
  expect(await Promise.all(feeds.map((one) => session.run(one)))).toEqual(feeds);
  expect(most).toBeLessThanOrEqual(2);
});

it('aborts running and waiting requests, so that dispose does not wait for them', async () => {
  const controller = new AbortController();
  const { session, requests } = await serve(() => controller.abort('enough'), {
    concurrency: 1,
    timeout: 1e6,
  });
  const runs = await Promise.allSettled([1, 2].map(() => session.run(FEEDS, controller)));
  await session.dispose();
  expect([runs.map(({ reason }) => reason), requests.length]).toEqual([['enough', 'enough'], 2]);
  await expect(session.run(FEEDS)).rejects.toMatchObject({ code: 'DISPOSED' });
});

it('names a server that is down, and never quotes credentials', async () => {
  const { url, close } = await serve();
  close();
  await expect(createServerSession(url, 'm')).rejects.toThrow(/^m at http.*ECONNREFUSED/);
  await expect(createServerSession(url.replace('//', '//me:secret@'), 'm')).rejects.toThrow(
    /^server: (?!.*secret)/,
  );
});

it("takes a served model's name and metadata from its local copy", async () => {
  const { url, requests } = await serve();
  const path = scratch({ 'mine.onnx': constantModel([floats([1])], { metadata: { task: 'detect' } }) });
  expect((await serverLoader(url).open(path('mine.onnx'))).metadata).toEqual({ task: 'detect' });
  expect(requests.at(-1).url).toBe('/v2/models/mine');
});
