export { loadModel, starterModelPath, type RuntimeOptions } from './load-model.js';
export type { RuntimeName } from './peers.js';
export { readImage, readImageSize, type PhotoSource } from './read-image.js';
export { loadDragonFruitPipeline, loadLitchiPipeline, type LoaderOptions } from './load-pipelines.js';
export { readLabelFolder, type LabelFolder } from './label-folder.js';
export { writeLabelFolder, type WriteLabelFolderOptions } from './write-label-folder.js';
export { writeReport } from './write-report.js';
