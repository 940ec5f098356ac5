// Run by .ci/server.
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createServerSession } from 'orchard-vision';
import {
  loadDragonFruitWorker,
  loadLitchiPipeline,
  loadLitchiWorker,
  readImage,
  serverLoader,
} from 'orchard-vision/node';
import pRetry from 'p-retry';
import { assertSameFindings } from './same-findings.js';

const probe = createServer().listen(0, '127.0.0.1');
await once(probe, 'listening');
const { port } = probe.address() as AddressInfo;
await promisify(probe.close.bind(probe))();
const url = `http://127.0.0.1:${port}`;

// In a process group of its own, so that signals reach Triton as well as the script that starts it.
const server = spawn(
  process.env.PYTHON ?? 'python3',
  ['examples/server/serve.py', 'models', '--port', `${port}`],
  {
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  },
);
let log = '';
for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (log += text));
const signalServer = (signal: NodeJS.Signals) => process.kill(-(server.pid as number), signal);
process.on('exit', () => server.exitCode ?? server.signalCode ?? signalServer('SIGKILL'));
process.on('SIGINT', () => process.exit(130));

async function command(crop: string, ...flags: string[]) {
  const args = ['dist/esm/cli/main.js', crop, `examples/scenes/${crop}.jpg`, '--json', ...flags];
  return JSON.parse((await promisify(execFile)(process.execPath, args)).stdout);
}

async function assertFailsSoon(name: string, work: Promise<unknown>, message: RegExp): Promise<void> {
  const start = performance.now();
  const error = await work.then(
    () => assert.fail(`${name}: no error`),
    (error: Error) => error,
  );
  const seconds = (performance.now() - start) / 1000;
  assert.match(error.message, message);
  assert.ok(seconds < 20, `${name}: took ${seconds} s`);
  console.log(`${name}, after ${seconds.toFixed(1)} s: ${error.message.trim().split('\n').at(-1)}`);
}

await pRetry(() => assert.match(log, /Serving \d+ models/, `The server did not start:\n${log}`), {
  retries: 120,
  factor: 1,
  shouldRetry: () => server.exitCode === null,
});

// The local results come from worker threads, which checks those in the built package too.
for (const [crop, load] of Object.entries({
  'dragon-fruit': loadDragonFruitWorker,
  litchi: loadLitchiWorker,
})) {
  const local = await load();
  const expected = await local.run(await readImage(`examples/scenes/${crop}.jpg`));
  await local.dispose();
  assertSameFindings(`${crop} --server`, await command(crop, '--server', url), expected);
}

const session = await createServerSession(url, 'litchi-segmenter');
const feeds = {
  [session.inputs[0].name]: { type: 'float32', data: new Float32Array(1), dims: [1] },
} as const;
await assertFailsSoon('A wrong shape', session.run(feeds), /HTTP 400: .*shape/);
await assertFailsSoon('An unknown model', createServerSession(url, 'absent'), /HTTP 40\d: .*absent/);

const image = await readImage('examples/scenes/litchi.jpg');
const hasty = await loadLitchiPipeline({ loader: serverLoader(url, { timeout: 5000 }) });
const patient = await loadLitchiPipeline({ loader: serverLoader(url) });
signalServer('SIGSTOP');
await assertFailsSoon('A frozen server', hasty.run(image), /no answer within 5 s/);
signalServer('SIGCONT');
const [first, second] = await Promise.all([patient.run(image), patient.run(image)]);
assertSameFindings('Overlapping runs after that', first, second);

signalServer('SIGSTOP');
const inFlight = patient.run(image);
await sleep(1000);
signalServer('SIGKILL');
await assertFailsSoon('A server killed mid-request', inFlight, /connection failed/);
await assertFailsSoon('A server that is down', command('litchi', '--server', url), /ECONNREFUSED/);
