import { invalidArgument, messageOf, OrchardError } from '../../core/errors.js';
import { isBytes, plainBytes } from '../../core/grid.js';

/** An ONNX model: its bytes, its URL, or in Node its path. */
export type ModelSource = string | URL | Uint8Array | ArrayBuffer;

export interface ModelFile {
  name: string;
  bytes: Uint8Array;
  /** Set for a file on disk, whose weights may lie beside it. */
  path?: string;
}

export async function readModelFile(source: ModelSource): Promise<ModelFile> {
  if (isBytes(source)) return { name: 'The model', bytes: plainBytes(source) };
  if (source instanceof ArrayBuffer) return { name: 'The model', bytes: new Uint8Array(source) };
  if (typeof source !== 'string' && !(source instanceof URL)) {
    throw invalidArgument('model', 'a path, a URL or bytes', source);
  }
  const location = String(source);
  const name = withoutSecrets(location);
  try {
    return { name, ...(await read(location)) };
  } catch (cause) {
    // fetch quotes an address that it refuses in full.
    if (name !== location && messageOf(cause).includes(location)) {
      throw new OrchardError(
        'FILE_ERROR',
        `${name}: cannot read the model (the address is malformed, or holds a user name)`,
      );
    }
    throw new OrchardError('FILE_ERROR', `${name}: cannot read the model (${messageOf(cause)})`, { cause });
  }
}

/** A model's path or URL as messages and reports show it: with no user name, password, query or inline data. */
export function withoutSecrets(location: string): string {
  return location.replace(/^(data:).*|^(https?:\/\/)(?:[^/]*@)?([^?]*).*/s, '$1$2$3');
}

async function read(location: string): Promise<Omit<ModelFile, 'name'>> {
  // Asked for, not imported, so that browser bundles never see Node's modules.
  const node = globalThis.process;
  if (node?.getBuiltinModule && !/^(https?|data|blob):/.test(location)) {
    const { fileURLToPath } = node.getBuiltinModule('node:url');
    const path = location.startsWith('file:') ? fileURLToPath(location) : location;
    return { path, bytes: await node.getBuiltinModule('node:fs/promises').readFile(path) };
  }
  const response = await fetch(location);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return { bytes: new Uint8Array(await response.arrayBuffer()) };
}
