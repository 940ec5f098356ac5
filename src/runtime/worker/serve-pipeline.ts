import { expose } from 'comlink';
import { invalidArgument } from '../../core/errors.js';
import { PORT_KEY, reply, type Runnable, type WorkerApi } from './messages.js';

/**
 * The worker's half of {@link connectPipeline}. Call it before the worker's first `await`.
 * @param scope - `self` in a browser, or `parentPort` in Node.
 * @param load - Makes the pipeline from the options that `connectPipeline` was given.
 */
export function servePipeline<Options>(
  scope: Pick<EventTarget, 'addEventListener'> | null,
  load: (options: Options) => Promise<Runnable>,
): void {
  if (typeof scope?.addEventListener !== 'function')
    throw invalidArgument('scope', "a worker's self or parentPort", scope);
  scope.addEventListener('message', (event) => {
    const port = (event as MessageEvent).data?.[PORT_KEY];
    if (port) expose(workerApi(load), port);
  });
}

function workerApi<Options>(load: (options: Options) => Promise<Runnable>): WorkerApi {
  const running = new Map<number, AbortController>();
  let pipeline: Runnable;
  return {
    load: (options) => reply(async () => void (pipeline = await load(options as Options))),
    run(id, image, options) {
      const controller = new AbortController();
      running.set(id, controller);
      return reply(() => pipeline.run(image, { ...options, signal: controller.signal })).finally(() =>
        running.delete(id),
      );
    },
    abort: (id) => running.get(id)?.abort(new Error('aborted')),
    dispose: () => reply(() => pipeline.dispose()),
  };
}
