import assert from 'node:assert/strict';
import { fitEllipse, OrchardError } from 'orchard-vision';
import { loadLitchiPipeline, readImage } from 'orchard-vision/node';

const points = [0, 1, 2, 3, 4, 5].map((t) => ({ x: 4 * Math.cos(t), y: 2 * Math.sin(t) }));
assert.ok(Math.abs(fitEllipse(points).ellipse.semiMajor - 4) < 1e-6);
await assert.rejects(loadLitchiPipeline(), /npm install onnxruntime-node/);
await assert.rejects(readImage('litchi.jpg'), /npm install sharp/);
await assert.rejects(readImage('litchi.jpg'), OrchardError);
