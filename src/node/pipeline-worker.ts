// The thread behind loadDragonFruitWorker and loadLitchiWorker.
import { parentPort, workerData } from 'node:worker_threads';
import { servePipeline } from '../runtime/worker/serve-pipeline.js';
import { loadDragonFruitPipeline, loadLitchiPipeline } from './load-pipelines.js';

servePipeline<object>(parentPort, workerData === 'litchi' ? loadLitchiPipeline : loadDragonFruitPipeline);
