import * as node from 'onnxruntime-node';
import * as web from 'onnxruntime-web';
import { expect, onTestFinished } from 'vitest';
import { createOnnxSession } from '../../src/runtime/index.js';

web.env.wasm.numThreads = 1;

export const RUNTIMES = [
  ['onnxruntime-node', node],
  ['onnxruntime-web', web],
];

/** A session that lasts as long as the test. */
export async function open(model, ort = node) {
  const session = await createOnnxSession(ort, model, { logSeverityLevel: 4, intraOpNumThreads: 1 });
  onTestFinished(session.dispose);
  return session;
}

/** Matches the library's error. */
export function failure(code, message) {
  return expect.objectContaining({ name: 'OrchardError', code, message: expect.stringMatching(message) });
}
