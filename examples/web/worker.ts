import * as ort from 'onnxruntime-web/wasm';
import { servePipeline } from 'orchard-vision';
import { loadDragonFruitPipeline, loadLitchiPipeline } from 'orchard-vision/browser';

servePipeline(self, (crop: string) =>
  (crop === 'litchi' ? loadLitchiPipeline : loadDragonFruitPipeline)({ runtime: ort, warmUp: true }),
);
