import type { Box, Point, Result } from '../../core/types.js';
import type { Pose } from '../../geometry/camera/types.js';
import type { AnyPick } from '../pose/types.js';

/** What can be tracked: a detection, a dragon fruit or a litchi cut, with or without its pick. */
export type Trackable = ({ box: Box } | { point: Point; width: number }) & {
  head?: Point;
  root?: Point;
  pick?: Result<AnyPick>;
};

/** Options of `createTracker`. */
export interface TrackerOptions {
  /**
   * How often an object must be seen before it gets an id and is counted.
   * @default 3
   */
  minHits?: number;
  /**
   * For how many updates in a row an object may go unseen and keep its id.
   * @default 30
   */
  maxMissed?: number;
  /**
   * Whether picks are in a frame in which the fruit stand still, such as a parked robot's base or a map. Poses then
   * outlast missed frames, and a fruit that comes back into view after any time gets its old id.
   * @default false
   */
  stationary?: boolean;
}

/** One object, followed through the frames. */
export interface Track<Item extends Trackable = Trackable> {
  /** From 1, in the order in which objects were counted. */
  id: number;
  /** The latest sighting, as it was given. */
  item: Item;
  /** In this frame's pixels: as seen, or else as predicted. A cut's is a square round its point. */
  box: Box;
  /** How often it has been seen. */
  hits: number;
  /** Updates since it was last seen: 0 if it is in this frame. */
  missed: number;
  /** Smoothed, in this frame's pixels. Given once the sightings agree on which end is which, and never swapped. */
  head?: Point;
  /** See `head`. */
  root?: Point;
  /** The share of sightings that had the ends this way round. A low one means that the fruit should not be picked. */
  endsAgreement?: number;
  /** The pick's pose, smoothed. Absent where it would be stale, and until a side fruit's ends are settled. */
  pose?: Pose;
}

/** What is known after a frame. */
export interface TrackingResult<Item extends Trackable = Trackable> {
  /** By id. */
  tracks: Track<Item>[];
  /** How many different objects have been seen so far. */
  count: number;
}

/** Follows objects through one video. */
export interface Tracker<Item extends Trackable = Trackable> {
  /**
   * Takes the next frame's objects. Call it for frames with none, too.
   * @param elapsed - Frames since the last update: more than the default 1 when some were skipped.
   */
  update(items: readonly Item[], elapsed?: number): TrackingResult<Item>;
}
