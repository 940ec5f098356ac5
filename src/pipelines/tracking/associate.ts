import type { Point } from '../../core/types.js';
import { norm } from '../../geometry/vector.js';
import { displacement, sizeOf, type Spot, type SpotFinder } from './spots.js';

/** Where a track is expected, and how sure that is. */
export interface Expectation {
  spot: Spot;
  /** What was visible of it last. */
  lastSeen: Spot;
  /** The picture's motion since then. */
  travel: Point;
  hits: number;
  missed: number;
  id?: number;
}

const CANDIDATES = 5;

/** For each track, the index of its sighting if it has one. The closest pairs are made first. */
export function associate(
  tracks: readonly Expectation[],
  seen: readonly Spot[],
  find: SpotFinder,
): (number | undefined)[] {
  const pairs = tracks.flatMap(({ spot, lastSeen, travel, hits, missed, id }, track) => {
    const size = sizeOf(spot);
    // In the object's own size: wider while its motion is little known, and the longer it has gone unseen.
    const reach = Math.min(0.25 + 0.2 / hits + 0.05 * missed, 1.3);
    // Parts come into view no faster than the picture moves, so a sudden new shape is a neighbour's.
    const leeway = (0.35 + 0.15 * missed) * size + norm(travel);
    // Of two tracks on one fruit, the counted and recently seen one keeps it.
    const handicap = Math.min(0.03 * missed, 0.3) + (id ? 0 : 0.25);
    return find(spot, CANDIDATES, (reach + 0.5) * size).flatMap((sighting) => {
      const apart = norm(displacement(spot, seen[sighting])) / size;
      const change = Math.min(sideChange(spot, seen[sighting]), sideChange(lastSeen, seen[sighting]));
      return apart <= reach && change <= leeway
        ? { track, sighting, cost: apart + (0.5 * change) / size + handicap }
        : [];
    });
  });
  const matches = new Array<number | undefined>(tracks.length).fill(undefined);
  const taken = new Set<number>();
  for (const { track, sighting } of pairs.sort((a, b) => a.cost - b.cost)) {
    if (matches[track] !== undefined || taken.has(sighting)) continue;
    matches[track] = sighting;
    taken.add(sighting);
  }
  return matches;
}

function sideChange(a: Spot, b: Spot): number {
  return b.isPoint ? 0 : Math.abs(a.width - b.width) + Math.abs(a.height - b.height);
}
