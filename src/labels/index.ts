export { decodeClassPng, encodeClassPng, type ClassPngOptions, type Palette } from './class-png.js';
export { formatCoco } from './coco/format.js';
export { parseCoco, type CocoParseOptions } from './coco/parse.js';
export { conversionLosses } from './folder/notes.js';
export { prepareDataset, type PreparedDataset, type PrepareOptions } from './folder/prepare-dataset.js';
export { readLabels, readPhotoBytes } from './folder/read-labels.js';
export type {
  LabeledPhoto,
  LabelFormat,
  LabelSet,
  LabelSource,
  OutputFile,
  ReadLabelsOptions,
  Split,
} from './folder/types.js';
export { writeLabels } from './folder/write-labels.js';
export { detectionShapes, dragonFruitShapes, litchiShapes, type FruitLabels } from './from-results.js';
export { instancesOf, type Instance } from './instances.js';
export { formatLabelMe } from './labelme/format.js';
export { parseLabelMe, type PhotoParseOptions } from './labelme/parse.js';
export { rasterize, type RasterizeOptions } from './rasterize.js';
export { decodeRle, encodeRle } from './rle.js';
export { labelLimits } from './text.js';
export type * from './types.js';
export { classMapShapes } from './voc/class-map.js';
export { formatVocXml, parseVocXml } from './voc/xml.js';
export { formatYoloConfig, parseYoloConfig, type YoloConfig } from './yolo/config.js';
export { formatYolo, type YoloFormatOptions } from './yolo/format.js';
export { parseYolo, type YoloParseOptions } from './yolo/parse.js';
