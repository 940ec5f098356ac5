export type { Accumulator, MetricState } from './accumulator.js';
export { bootstrap, type BootstrapOptions, type Interval } from './bootstrap.js';
export { boundaryIoU, createBoundaryIoUAccumulator, type BoundaryIoUOptions } from './boundary-iou.js';
export { clDice, createClDiceAccumulator, type CenterlineMetrics } from './cl-dice.js';
export {
  createCutPointAccumulator,
  cutPointMetrics,
  type CutPointMetrics,
  type CutZone,
  type ScoredCut,
  type TrueCuts,
} from './cut-points.js';
export type * from './detection-types.js';
export { createDetectionAccumulator, detectionMetrics } from './detection.js';
export {
  createEndpointAccumulator,
  endpointErrors,
  type EndpointErrorOptions,
  type EndpointErrors,
  type FruitEnds,
} from './endpoints.js';
export { errorsByScore, type ErrorsByScore, type Outcome } from './errors-by-score.js';
export {
  createLatencyAccumulator,
  latencyMetrics,
  type FrameTime,
  type Latency,
  type LatencyMetrics,
} from './latency.js';
export {
  createLossAccumulator,
  segmentationLosses,
  type SegmentationLosses,
  type SegmentationLossOptions,
} from './losses.js';
export { matchObjects, type MatchOptions, type ObjectMatches } from './match-objects.js';
export {
  createSegmentationAccumulator,
  segmentationMetrics,
  type ClassSegmentationMetrics,
  type SegmentationMetrics,
  type SegmentationMetricsOptions,
} from './segmentation.js';
