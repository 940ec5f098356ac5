export { maskNms, type MaskCandidate } from './mask-nms.js';
export { nms } from './nms.js';
export { rotatedNms, type RotatedCandidate } from './rotated-nms.js';
export { softNms, type SoftNmsOptions } from './soft-nms.js';
export type { NmsOptions } from './suppression.js';
export { maskFromLogits, type MaskFromLogitsOptions } from './mask-from-logits.js';
export { decodeYolo } from './yolo/decode-yolo.js';
export type { Anchors, YoloFormat } from './yolo/formats.js';
export type { DecodeYoloOptions, DetectedObject, Keypoint } from './yolo/types.js';
