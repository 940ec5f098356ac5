export { blackHat, closing, dilate, erode, gradient, opening, topHat } from './binary.js';
export { connectedComponents, type Labelling } from './regions/connected-components.js';
export { distanceTransform, type DistanceOptions } from './distance-transform.js';
export { findContours, type Contour } from './find-contours.js';
export { skeletonGraph } from './graph/skeleton-graph.js';
export type * from './graph/types.js';
export {
  blackHatGray,
  closingGray,
  dilateGray,
  erodeGray,
  gradientGray,
  openingGray,
  topHatGray,
} from './gray.js';
export type { ConnectivityOptions } from './regions/label-runs.js';
export type { Component } from './regions/measure-components.js';
export { skeletonize } from './skeletonize.js';
export { structuringElement, type KernelShape } from './structuring-element.js';
export type { Border } from './sweep/border.js';
export type { MorphologyOptions } from './sweep/kernel.js';
export {
  clearBorder,
  fillHoles,
  keepLargest,
  removeSmallObjects,
  type FillHolesOptions,
  type SmallObjectOptions,
} from './regions/clean.js';
export { regionProperties, type Region } from './regions/region-properties.js';
export { splitTouching, type SplitOptions } from './regions/split-touching.js';
