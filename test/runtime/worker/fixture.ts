import { parentPort } from 'node:worker_threads';
import ndarray from 'ndarray';
import { OrchardError } from '../../../src/core/errors.js';
import { servePipeline } from '../../../src/runtime/worker/serve-pipeline.js';

const actions = {
  flip: ({ data, width, height }) => ({ list: [{ mask: ndarray(data, [height, width]).step(-1, 1) }] }),
  refuse: () => Promise.reject(new OrchardError('INVALID_IMAGE', 'no good')),
  crash: () => new Promise(() => setTimeout(() => JSON.parse('{'))),
  exit: () => process.exit(3),
  wait: (_, { signal }) => new Promise((resolve) => signal.addEventListener('abort', resolve)),
};

servePipeline(parentPort, async () => ({
  run: async (image, options) => actions[options.action](image, options),
  dispose: async () => {},
}));
