import { OrchardError } from '../core/errors.js';

/** Keeps a resource alive for as long as work on it is running. */
export interface Lifetime {
  /** Starts `work`, unless the resource is disposed. An abort rejects at once, but the work is still waited for. */
  run<Value>(work: () => Promise<Value>, signal?: AbortSignal): Promise<Value>;
  dispose(): Promise<void>;
}

export function createLifetime(name: string, release: () => unknown = () => {}): Lifetime {
  const running = new Set<Promise<unknown>>();
  let disposal: Promise<void> | undefined;
  return {
    async run(work, signal) {
      if (disposal) throw new OrchardError('DISPOSED', `${name}: used after dispose()`);
      signal?.throwIfAborted();
      const result = work();
      const forget = () => running.delete(result);
      running.add(result);
      result.then(forget, forget);
      return signal ? unlessAborted(result, signal) : result;
    },
    dispose() {
      return (disposal ??= Promise.allSettled(running).then(async () => void (await release())));
    },
  };
}

function unlessAborted<Value>(result: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort, { once: true });
    result.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
