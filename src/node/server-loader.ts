import { parse } from 'node:path';
import { invalidArgument } from '../core/errors.js';
import type { ModelLoader } from '../pipelines/loading/pipeline.js';
import type { ServerOptions } from '../runtime/server/client.js';
import { createServerSession } from '../runtime/server/server-session.js';
import { readModelFile } from '../runtime/sessions/model-file.js';
import { readOnnxMetadata } from '../runtime/sessions/onnx-metadata.js';
import { starterModelPath } from './load-model.js';

/**
 * Runs a pipeline's models on an Open Inference Protocol server. A model is given by its name there, or as the
 * local copy `NAME.onnx` of the served file, which supplies the card that the protocol does not carry.
 */
export function serverLoader(url: string | URL, options: ServerOptions = {}): ModelLoader {
  const open: ModelLoader['open'] = async (source) => {
    if (typeof source !== 'string')
      throw invalidArgument('model', 'its name on the server, or a path', source);
    if (!/\.onnx$/i.test(source)) return createServerSession(url, source, options);
    const { name, bytes } = await readModelFile(source);
    return createServerSession(url, parse(source).name, {
      ...options,
      metadata: readOnnxMetadata(bytes, name),
    });
  };
  return { open, openStarter: (name) => open(starterModelPath(name)) };
}
