import * as v from 'valibot';
import { invalidArgument, OrchardError } from '../../core/errors.js';
import { createLifetime } from '../lifetime.js';
import type { Session, TensorInfo } from '../sessions/session.js';
import { decodeResponse, encodeRequest, parseJson, typeOf } from './binary-tensors.js';
import { createClient, type ServerOptions } from './client.js';

/** Options of `createServerSession`. */
export interface ServerSessionOptions extends ServerOptions {
  /** @default the one that the server chooses */
  version?: string | number;
  /** The model's ONNX metadata, which the protocol does not carry. Without it, give the stage a card. */
  metadata?: Session['metadata'];
}

/**
 * A model on a server that speaks the Open Inference Protocol (KServe v2) over HTTP with binary tensors, such as
 * Triton or KServe.
 * @param url - The server's address, before `/v2`.
 * @param model - Its name on the server.
 */
export async function createServerSession(
  url: string | URL,
  model: string,
  options: ServerSessionOptions = {},
): Promise<Session> {
  const base = serverAddress(url);
  if (typeof model !== 'string' || /^\.*$/.test(model))
    throw invalidArgument('model', 'its name on the server', model);
  const version = options?.version === undefined ? '' : `/versions/${encodeURIComponent(options.version)}`;
  const name = `${model} at ${base}`;
  const call = createClient(name, `${base}/v2/models/${encodeURIComponent(model)}${version}`, options);
  const { inputs, outputs } = await call({ code: 'INVALID_MODEL', decode: decodeMetadata });
  const outputNames = outputs.map((output) => output.name);
  const lifetime = createLifetime(name);
  return {
    name,
    inputs,
    outputs,
    metadata: options.metadata,
    run(feeds, { signal } = {}) {
      const infer = { path: '/infer', code: 'INFERENCE_FAILED', decode: decodeResponse, signal } as const;
      return lifetime.run(() => call({ ...infer, ...encodeRequest(feeds, outputNames) }), signal);
    },
    dispose: lifetime.dispose,
  };
}

function serverAddress(url: string | URL): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (parsed && /^https?:$/.test(parsed.protocol) && !parsed.username && !parsed.password && !parsed.search) {
    return parsed.origin + parsed.pathname.replace(/(\/v2)?\/?$/, '');
  }
  // The address is not quoted, since it may hold a secret.
  const expected =
    'an address such as http://localhost:8000, with no user name or query (credentials go in headers)';
  throw new OrchardError('INVALID_ARGUMENT', `server: expected ${expected}`);
}

function decodeMetadata(body: ArrayBuffer): Record<'inputs' | 'outputs', TensorInfo[]> {
  const tensors = v.array(
    v.pipe(
      v.object({ name: v.string(), datatype: v.string(), shape: v.array(v.number()) }),
      v.transform(({ name, datatype, shape }) => ({ name, type: typeOf(datatype) ?? datatype, dims: shape })),
    ),
  );
  return parseJson(v.object({ inputs: tensors, outputs: tensors }), body);
}
