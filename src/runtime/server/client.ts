import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { checkInteger, checkNumber, checkOptions } from '../../core/checks.js';
import { messageOf, OrchardError, type ErrorCode } from '../../core/errors.js';

/** How an inference server is called. */
export interface ServerOptions {
  /**
   * The longest wait for one whole answer, in milliseconds. A request that runs out of time is not sent again.
   * @default 30000
   */
  timeout?: number;
  /**
   * How often a request is sent again after a lost connection, or HTTP 429, 502, 503 or 504.
   * @default 2
   */
  retries?: number;
  /**
   * The most requests in flight for one model. The others wait their turn.
   * @default 4
   */
  concurrency?: number;
  /** Sent with every request, such as `Authorization`. */
  headers?: Record<string, string>;
}

/** One request to a model's address, or below it. */
export interface Call<Value> extends RequestInit {
  path?: string;
  /** Of the error if it fails. */
  code: ErrorCode;
  decode(body: ArrayBuffer, headers: Headers): Value;
}

const BUSY = [429, 502, 503, 504];
const MAX_QUOTE = 1000;
const MAX_TIMER = 2 ** 31 - 1;

/** A failure that may pass. */
class Transient extends Error {}

/** Makes calls to `address` that end in bounded time, with an answer or an error that starts with `name`. */
export function createClient(
  name: string,
  address: string,
  options: ServerOptions,
): <Value>(call: Call<Value>) => Promise<Value> {
  const timeout = checkNumber('timeout', checkOptions(options).timeout ?? 30_000, 1, MAX_TIMER);
  const retries = checkInteger('retries', options.retries ?? 2, 0);
  const limit = pLimit(checkInteger('concurrency', options.concurrency ?? 4, 1));

  async function attempt<Value>({ path = '', decode, signal, ...init }: Call<Value>): Promise<Value> {
    const stop = new AbortController();
    const abort = () => stop.abort();
    const timer = setTimeout(abort, timeout);
    signal?.addEventListener('abort', abort);
    const headers = { ...options.headers, ...init.headers };
    let response: Response;
    let body: ArrayBuffer;
    try {
      // A redirect could take the photo and the credentials to another host.
      response = await fetch(address + path, { ...init, headers, signal: stop.signal, redirect: 'manual' });
      body = await response.arrayBuffer();
    } catch (error) {
      if (stop.signal.aborted) throw new Error(`no answer within ${timeout / 1000} s`, { cause: error });
      const { cause = error } = error as Error;
      const detail = messageOf(cause) || (cause as { code?: string }).code;
      throw new Transient(`the connection failed (${detail}); is the server running?`, { cause });
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
    if (!response.ok) throw new (BUSY.includes(response.status) ? Transient : Error)(refusal(response, body));
    try {
      return decode(body, response.headers);
    } catch (cause) {
      throw new Error(`the answer does not follow the Open Inference Protocol: ${messageOf(cause)}`, {
        cause,
      });
    }
  }

  return async (call) => {
    const signal = call.signal ?? undefined;
    const shouldRetry = ({ error }: { error: Error }) => error instanceof Transient;
    const backOff = { retries, minTimeout: 100, maxTimeout: 2000, randomize: true, shouldRetry, signal };
    try {
      return await limit(() => pRetry(() => attempt(call), backOff));
    } catch (cause) {
      signal?.throwIfAborted();
      throw new OrchardError(call.code, `${name}: ${messageOf(cause)}`, { cause });
    }
  };
}

/** The server's own words: the protocol's `error` field, or else whatever a proxy sent. */
function refusal({ status, type }: Response, body: ArrayBuffer): string {
  if (type === 'opaqueredirect' || (status >= 300 && status < 400))
    return 'the server redirects; give its final address';
  const text = new TextDecoder().decode(body);
  let words = text;
  try {
    words = String(JSON.parse(text).error ?? text);
  } catch {
    // Not JSON, so it is quoted as it is.
  }
  return `HTTP ${status}: ${words.trim().slice(0, MAX_QUOTE)}`;
}
