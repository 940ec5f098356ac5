import { Option, type Command } from 'commander';
import { fileLoader } from '../node/load-model.js';
import type { RuntimeName } from '../node/peers.js';
import { serverLoader } from '../node/server-loader.js';
import type { ModelLoader } from '../pipelines/loading/pipeline.js';
import { commaList, numberFrom } from './flag-values.js';

export interface RuntimeFlags {
  runtime?: RuntimeName;
  provider?: string[];
  server?: string;
  serverTimeout?: number;
  /** No flag: a command's own loader, such as one that times the models. */
  loader?: ModelLoader;
}

/** Adds the flags that say where models run. */
export function runtimeFlags(command: Command): Command {
  return command
    .addOption(
      new Option('--runtime <name>', 'ONNX Runtime package (default: whichever is installed)').choices([
        'node',
        'web',
      ]),
    )
    .option('--provider <names>', 'execution providers, best first, such as cuda,cpu', commaList)
    .addOption(
      new Option('--server <url>', 'run the models on an Open Inference Protocol server').conflicts([
        'runtime',
        'provider',
      ]),
    )
    .option('--server-timeout <seconds>', 'for each answer (default: 30)', numberFrom(0.001, 86_400));
}

export function loaderFrom({ runtime, provider, server, serverTimeout, loader }: RuntimeFlags): ModelLoader {
  if (loader) return loader;
  if (server !== undefined) return serverLoader(server, { timeout: serverTimeout && 1000 * serverTimeout });
  return fileLoader({ runtime, sessionOptions: provider && { executionProviders: provider } });
}
