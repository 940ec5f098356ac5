import { wrap } from 'comlink';
import { checkOptions } from '../../core/checks.js';
import { invalidArgument, messageOf, OrchardError } from '../../core/errors.js';
import { imagePixels } from '../../core/pixels.js';
import { createLifetime } from '../lifetime.js';
import { PORT_KEY, unwrap, type Reply, type Runnable, type WorkerApi } from './messages.js';

/** A browser's `Worker`, or Node's. */
export type WorkerHandle = {
  postMessage(message: unknown, transfer: never[]): void;
  terminate(): unknown;
} & (
  | { on(event: 'error' | 'exit', listener: (cause: unknown) => void): unknown }
  | { addEventListener(event: 'error', listener: (event: { message?: string }) => void): void }
);

/**
 * A pipeline that runs in a new worker which calls {@link servePipeline}, so that this thread stays free. It is used
 * like a local one. Images are copied, and `dispose` also ends the worker.
 * @param options - Plain data for the worker's `load`.
 */
export async function connectPipeline<Remote extends Runnable>(
  worker: WorkerHandle,
  options?: unknown,
): Promise<Remote> {
  if (typeof worker?.terminate !== 'function') throw invalidArgument('worker', 'a Worker', worker);
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ [PORT_KEY]: port2 }, [port2 as never]);
  const api = wrap<WorkerApi>(port1);
  const { answerTo, isAlive } = watch(worker, port1);
  const close = async () => void (port1.close(), await worker.terminate());
  const lifetime = createLifetime('The pipeline', async () => {
    try {
      if (isAlive()) await answerTo(() => api.dispose());
    } finally {
      await close();
    }
  });
  await answerTo(() => api.load(options)).catch(async (error) => {
    await close();
    throw error;
  });

  let runs = 0;
  const pipeline: Runnable = {
    async run(image, overrides = {}) {
      const { signal, ...rest } = checkOptions(overrides);
      return lifetime.run(() => {
        const id = runs++;
        const pixels = imagePixels('image', image);
        const abort = () => void api.abort(id);
        signal?.addEventListener('abort', abort);
        return answerTo(() => api.run(id, pixels, rest)).finally(() =>
          signal?.removeEventListener('abort', abort),
        );
      }, signal);
    },
    dispose: lifetime.dispose,
  };
  return pipeline as Remote;
}

/** A dead worker never answers, so its death must reject every call. */
function watch(worker: WorkerHandle, port: MessagePort) {
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  const die = (detail: string, cause?: unknown) => {
    death ??= new OrchardError('INFERENCE_FAILED', `The worker stopped: ${detail}`, { cause });
    port.close();
    for (const reject of waiting) reject(death);
    waiting.clear();
  };
  if ('on' in worker) {
    worker.on('error', (error) => die(messageOf(error), error));
    worker.on('exit', (code) => die(`it exited with status ${code}`));
  } else {
    worker.addEventListener('error', ({ message }) => die(message ?? 'its script could not be loaded'));
  }
  const answerTo = (send: () => Promise<Reply>) =>
    new Promise<Reply>((resolve, reject) => {
      if (death) return reject(death);
      const refuse = (cause: unknown) =>
        reject(
          new OrchardError(
            'INVALID_ARGUMENT',
            `Only plain data can go to or from a worker: ${messageOf(cause)}`,
            { cause },
          ),
        );
      waiting.add(reject);
      send()
        .then(resolve, refuse)
        .finally(() => waiting.delete(reject));
    }).then(unwrap);
  return { answerTo, isAlive: () => !death };
}
