export { maskNms, type MaskCandidate } from './mask-nms.js';
export { nms } from './nms.js';
export { rotatedNms, type RotatedCandidate } from './rotated-nms.js';
export { softNms, type SoftNmsOptions } from './soft-nms.js';
export type { NmsOptions } from './suppression.js';
