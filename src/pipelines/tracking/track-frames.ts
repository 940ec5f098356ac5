import { checkOptions } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import { everyFrame, latestFrames } from './latest-frames.js';
import { createTracker } from './tracker.js';
import type { Trackable, TrackerOptions, TrackingResult } from './types.js';

/** Options of `trackFrames`. */
export interface TrackFramesOptions<Frame> extends TrackerOptions {
  /**
   * Whether the source is a camera, which does not wait. Frames that go stale while another is being processed
   * are then dropped instead of queued.
   * @default false
   */
  live?: boolean;
  /** Called with each dropped frame, for those that must be freed, such as a `VideoFrame`. */
  onDrop?: (frame: Frame) => void;
}

/** One processed frame of a video. */
export interface TrackedFrame<Frame, Item extends Trackable> extends TrackingResult<Item> {
  frame: Frame;
  /** The frame's place in the source, from 0. Dropped frames leave gaps. */
  index: number;
}

/** Finds objects in each frame with `detect`, and follows them. Leaving the loop closes the source. */
export async function* trackFrames<Frame, Item extends Trackable>(
  frames: AsyncIterable<Frame> | Iterable<Frame>,
  detect: (frame: Frame) => readonly Item[] | Promise<readonly Item[]>,
  options: TrackFramesOptions<Frame> = {},
): AsyncGenerator<TrackedFrame<Frame, Item>> {
  const { live = false, onDrop = () => {} } = checkOptions(options);
  if (typeof detect !== 'function')
    throw invalidArgument('detect', 'a function from a frame to its objects', detect);
  if (!(Symbol.asyncIterator in Object(frames) || (!live && Symbol.iterator in Object(frames)))) {
    throw invalidArgument('frames', live ? 'an async iterable' : 'an iterable', frames);
  }
  const tracker = createTracker<Item>(options);
  let previous = -1;
  for await (const { frame, index } of live ? latestFrames(frames, onDrop) : everyFrame(frames)) {
    yield { frame, index, ...tracker.update(await detect(frame), index - previous) };
    previous = index;
  }
}
