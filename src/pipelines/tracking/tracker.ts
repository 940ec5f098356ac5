import {
  checkBox,
  checkChoice,
  checkInteger,
  checkList,
  checkOptions,
  checkPoint,
} from '../../core/checks.js';
import { checkLimit } from '../../core/limits.js';
import type { Point } from '../../core/types.js';
import { distance3 } from '../../geometry/camera/vector3.js';
import { add, scale } from '../../geometry/vector.js';
import { associate } from './associate.js';
import { cameraShift } from './camera-motion.js';
import { boxOf, indexSpots, spotOf } from './spots.js';
import { Trail, type Sighting } from './trail.js';
import type { Trackable, Tracker, TrackerOptions } from './types.js';

/** An object that is not counted yet is forgotten sooner, so that stray detections do not add up to one. */
const MAX_MISSED_UNCOUNTED = 2;
/** Only tracks seen this recently vote on the camera's motion. */
const MAX_MISSED_TO_VOTE = 2;
/** In metres: two fruit cannot be this close. */
const SAME_PLACE = 0.035;
const SPEED_GAIN = 0.5;

/** Makes a tracker, which gives objects stable ids across missed frames and camera motion, and counts each once. */
export function createTracker<Item extends Trackable = Trackable>(
  options: TrackerOptions = {},
): Tracker<Item> {
  const minHits = checkInteger('minHits', checkOptions(options).minHits ?? 3, 1);
  const maxMissed = checkInteger('maxMissed', options.maxMissed ?? 30, 0);
  const stationary = checkChoice('stationary', options.stationary ?? false, [true, false]);
  /** With `stationary`, where each id was last seen. */
  const places = new Map<number, NonNullable<Trail<Item>['place']>>();
  let trails: Trail<Item>[] = [];
  let speed: Point = { x: 0, y: 0 };
  let count = 0;
  let time = 0;

  /** Moves the trails to where they should be now, and returns each one's sighting. */
  function follow(sightings: Sighting<Item>[], elapsed: number): (number | undefined)[] {
    const seen = sightings.map(({ spot }) => spot);
    const find = indexSpots(seen);
    for (const trail of trails) trail.motion.advance(scale(speed, elapsed), elapsed);
    const leastMissed = trails.reduce((least, { missed }) => Math.min(least, missed), Infinity);
    const voters = trails.filter(({ missed }) => missed <= leastMissed + MAX_MISSED_TO_VOTE);
    const shift = cameraShift(voters, seen, find);
    for (const trail of trails) trail.motion.advance(shift, 0);
    speed = add(speed, scale(shift, SPEED_GAIN / (elapsed + leastMissed)));
    return associate(trails, seen, find);
  }

  function identify(trail: Trail<Item>): number {
    const { place } = trail;
    for (const [id, known] of places) {
      if (!place || distance3(place, known) > SAME_PLACE) continue;
      if (trails.some((other) => other.id === id && other.missed === 0)) continue;
      trails = trails.filter((other) => other.id !== id);
      return id;
    }
    return ++count;
  }

  return {
    update(items, elapsed = 1) {
      checkLimit('items', checkList('items', items).length, 'detections');
      const sightings = items.map(toSighting);
      time += checkInteger('elapsed', elapsed, 1);
      const matches = follow(sightings, elapsed);
      matches.forEach((match, i) => {
        if (match === undefined) trails[i].miss();
        else trails[i].see(sightings[match], time, elapsed);
      });
      trails = trails.filter(({ id, missed }) => missed <= (id ? maxMissed : MAX_MISSED_UNCOUNTED));
      const matched = new Set(matches);
      for (const sighting of sightings.filter((_, i) => !matched.has(i))) {
        const trail = new Trail(sighting, stationary);
        trail.see(sighting, time, elapsed);
        trails.push(trail);
      }
      for (const trail of trails) {
        if (trail.hits >= minHits) trail.id ??= identify(trail);
        if (stationary && trail.id && trail.place && trail.missed === 0) places.set(trail.id, trail.place);
      }
      const tracks = trails.flatMap((trail) => (trail.id ? [trail.report(trail.id)] : []));
      return { tracks: tracks.sort((a, b) => a.id - b.id), count };
    },
  };
}

function toSighting<Item extends Trackable>(item: Item, i: number): Sighting<Item> {
  const box = checkBox(`items[${i}].box`, boxOf(item));
  if (item.head) checkPoint(`items[${i}].head`, item.head);
  if (item.root) checkPoint(`items[${i}].root`, item.root);
  return { item, box, spot: { ...spotOf(box), isPoint: !('box' in item) } };
}
