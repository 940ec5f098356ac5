export { trackFrames, type TrackedFrame, type TrackFramesOptions } from './track-frames.js';
export { createTracker } from './tracker.js';
export type * from './types.js';
