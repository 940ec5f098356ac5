import { median } from '../../core/median.js';
import type { Point } from '../../core/types.js';
import { add, norm, subtract } from '../../geometry/vector.js';
import type { Expectation } from './associate.js';
import { displacement, moveSpot, shapeChange, sizeOf, type Spot, type SpotFinder } from './spots.js';

const PROPOSERS = 6;
const PROPOSALS_EACH = 12;
const VOTERS = 32;
/** How near a voter must land to a sighting, in its own size. */
const VOTE_RADIUS = 0.4;
/** The votes that a jump of one object's size must make up for, so that an even row of fruit does not slip a place. */
const JUMP_COST = 0.15;
const MAX_JUMP_COST = 1.2;
/** A newer track's parallax is unknown, and would be taken for the camera's motion. */
const PROVEN_HITS = 6;

/**
 * The shift of the whole picture that the tracks did not predict, such as a bump or a change of speed. Each pairing
 * of a track with a sighting proposes one, and the one that brings the most tracks onto sightings wins.
 */
export function cameraShift(
  expected: readonly Expectation[],
  seen: readonly Spot[],
  find: SpotFinder,
): Point {
  const voters = spread(expected, VOTERS);
  const tally = (shift: Point, size: number) => {
    const offsets: Point[] = [];
    const proven: Point[] = [];
    let votes = -Math.min((JUMP_COST * norm(shift)) / size, MAX_JUMP_COST);
    for (const { spot: voter, hits } of voters) {
      const moved = moveSpot(voter, shift);
      const [nearest] = find(moved, 1, sizeOf(voter));
      if (nearest === undefined) continue;
      const rest = displacement(moved, seen[nearest]);
      const vote =
        1 - (norm(rest) / (VOTE_RADIUS * sizeOf(voter))) ** 2 - shapeChange(voter, seen[nearest]) / 2;
      if (vote <= 0) continue;
      votes += vote;
      offsets.push(add(shift, rest));
      if (hits >= PROVEN_HITS) proven.push(add(shift, rest));
    }
    return { votes, offsets, proven };
  };

  let best = tally({ x: 0, y: 0 }, 1);
  // With most tracks where they were expected, there is nothing to search for.
  const proposers = best.votes > 0.7 * voters.length ? [] : spread(expected, PROPOSERS);
  for (const { spot } of proposers) {
    for (const index of find(spot, PROPOSALS_EACH)) {
      const shift = subtract(seen[index], spot);
      const proposal = tally(shift, sizeOf(spot));
      // One pairing always agrees with itself, so alone it may only explain a short move.
      const isBacked =
        proposal.offsets.length > Math.max(1, Math.min(voters.length, seen.length) / 2) ||
        norm(shift) <= 1.5 * sizeOf(spot);
      if (isBacked && proposal.votes > best.votes) best = proposal;
    }
  }
  return medianPoint(best.proven.length > 0 ? best.proven : best.offsets);
}

/** 0, 0 for an empty list. */
function medianPoint(points: readonly Point[]): Point {
  return { x: median(points.map(({ x }) => x)) || 0, y: median(points.map(({ y }) => y)) || 0 };
}

function spread<Item>(items: readonly Item[], count: number): Item[] {
  const step = Math.ceil(items.length / count);
  return items.filter((_, i) => i % step === 0);
}
