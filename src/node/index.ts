export { loadModel, starterModelPath, type RuntimeOptions } from './load-model.js';
export type { RuntimeName } from './peers.js';
export { readImage, readImageSize, type PhotoSource } from './read-image.js';
