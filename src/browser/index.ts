export type { BrowserRuntimeOptions } from './asset-loader.js';
export { loadDragonFruitPipeline } from './load-dragon-fruit.js';
export { loadLitchiPipeline } from './load-litchi.js';
export { readImage } from './read-image.js';
