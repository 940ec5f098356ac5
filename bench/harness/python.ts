import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { PythonPeer, Values } from './case.js';
import type { Contender } from './measure.js';

/** Starts bench/peers on one thread at the first request, and talks to it in lines of JSON. */
export function pythonPeers(command: string) {
  let server: ReturnType<typeof start> | undefined;
  const ask = async <Answer>(request: object): Promise<Answer> => {
    const { child, lines, spawned } = (server ??= start(command));
    await spawned;
    child.stdin.write(`${JSON.stringify(request, encodeArray)}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error(`${command} stopped. Install bench/requirements.txt, or pass --no-python.`);
    return JSON.parse(value);
  };
  return {
    async contender({ python, args }: PythonPeer): Promise<Contender> {
      await ask({ do: 'set_up', peer: python, args });
      return {
        time: (calls) => ask({ do: 'time', peer: python, calls }),
        values: async () => decodeArray(await ask({ do: 'values', peer: python })),
      };
    },
    close: () => server?.child.stdin.end(),
  };
}

function start(command: string) {
  const env = {
    ...process.env,
    OMP_NUM_THREADS: '1',
    OPENBLAS_NUM_THREADS: '1',
    OPENCV_FOR_THREADS_NUM: '1',
  };
  const child = spawn(command, ['-m', 'bench.peers'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return { child, lines, spawned: once(child, 'spawn') };
}

const KINDS = { uint8: Uint8Array, int32: Int32Array, float32: Float32Array, float64: Float64Array };

function encodeArray(_key: string, value: { data?: unknown; shape?: number[] } | null): unknown {
  const data = value?.shape ? value.data : value;
  const kind = Object.entries(KINDS).find(([, Kind]) => data instanceof Kind);
  if (!kind) return value;
  const { buffer, byteOffset, byteLength, length } = data as Uint8Array;
  const base64 = Buffer.from(buffer, byteOffset, byteLength).toString('base64');
  return { dtype: kind[0], dims: value?.shape ?? [length], base64 };
}

function decodeArray({ dtype, base64 }: { dtype: keyof typeof KINDS; base64: string }): Values {
  return new KINDS[dtype](new Uint8Array(Buffer.from(base64, 'base64')).buffer);
}
