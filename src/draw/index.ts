export { drawDragonFruit } from './draw-dragon-fruit.js';
export { drawLitchi } from './draw-litchi.js';
export { drawDetections, drawMask, type DrawDetectionsOptions } from './draw-objects.js';
export type { OverlayOptions } from './svg.js';
