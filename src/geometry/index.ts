export { boxArea, boxSize, clipBox, pixelBounds } from './box.js';
export { boxFromArray, boxToArray, type BoxFormat, type BoxFormatOptions } from './box-formats.js';
export { boxIoS, boxIoU, type OverlapMetric } from './box-overlap.js';
export { boxAround, boxCenter, boxContains } from './half-pixel.js';
export { polygonToMask } from './polygon-to-mask.js';
