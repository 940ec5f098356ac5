import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import type { DragonFruitPipeline, DragonFruitPipelineOptions } from '../pipelines/loading/dragon-fruit.js';
import type { LitchiPipeline, LitchiPipelineOptions } from '../pipelines/loading/litchi.js';
import { connectPipeline } from '../runtime/worker/connect-pipeline.js';
import type { RuntimeOptions } from './load-model.js';

/** `loadDragonFruitPipeline` in a worker thread. The options must be plain data: paths or bytes, not functions. */
export function loadDragonFruitWorker(
  options: DragonFruitPipelineOptions & RuntimeOptions = {},
): Promise<DragonFruitPipeline> {
  return connectPipeline(startWorker('dragon-fruit'), options);
}

/** `loadLitchiPipeline` in a worker thread. The options must be plain data: paths or bytes, not functions. */
export function loadLitchiWorker(
  options: LitchiPipelineOptions & RuntimeOptions = {},
): Promise<LitchiPipeline> {
  return connectPipeline(startWorker('litchi'), options);
}

function startWorker(crop: 'dragon-fruit' | 'litchi'): Worker {
  // The caller's own flags, such as --input-type, need not suit this file.
  return new Worker(createRequire(import.meta.url).resolve('./pipeline-worker.js'), {
    workerData: crop,
    execArgv: [],
  });
}
