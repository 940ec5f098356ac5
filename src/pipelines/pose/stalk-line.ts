import { median } from '../../core/median.js';
import type { Result } from '../../core/types.js';
import { depthTolerance, type Station } from './stalk-samples.js';
import type { PickFailure } from './types.js';

/** The depth of a stalk's near side, in metres: `depth + slope × along`. */
export interface StalkLine {
  depth: number;
  slope: number;
}

const MIN_STATIONS = 6;
const MIN_COVERAGE = 0.4;
/** A stalk that points at the camera more steeply than this (70°) is a ramp of flying pixels. */
const MAX_STEEPNESS = 2.75;

/** The line through a stalk's depths. `focalLength` is in the photo's pixels. */
export function fitStalkLine(
  stations: Station[],
  focalLength: number,
): Result<StalkLine & { coverage: number }, PickFailure> {
  // Depth on only one side of the cut would be extrapolated.
  const isEnough = (some: Station[]) =>
    some.length >= Math.max(MIN_STATIONS, MIN_COVERAGE * stations.length) &&
    some[0].along <= 0 &&
    some[some.length - 1].along >= 0;
  if (!isEnough(stations.filter(({ hasDepth }) => hasDepth)))
    return { ok: false, reason: 'too-little-depth' };
  const seen = stations.filter(({ depths }) => depths.length > 0);
  if (!isEnough(seen)) return { ok: false, reason: 'stalk-not-in-depth' };

  let line = nearestLine(seen);
  let agreeing = seen;
  for (let pass = 0; pass < 3; pass++) {
    agreeing = near(line, seen);
    if (!isEnough(agreeing)) return { ok: false, reason: 'uneven-depth' };
    line = leastSquares(agreeing);
  }
  if (!(Math.abs(line.slope) * focalLength <= MAX_STEEPNESS * line.depth))
    return { ok: false, reason: 'uneven-depth' };
  return { ok: true, ...line, coverage: agreeing.length / stations.length };
}

/** Siegel's repeated median through each station's nearest depth, since flying pixels all lie behind the stalk. */
function nearestLine(stations: Station[]): StalkLine {
  const points = stations.map(({ along, depths }) => ({ along, depth: Math.min(...depths) }));
  const slope = median(
    points.map((a) =>
      median(points.filter((b) => b !== a).map((b) => (b.depth - a.depth) / (b.along - a.along))),
    ),
  );
  return { slope, depth: median(points.map(({ along, depth }) => depth - slope * along)) };
}

function near({ depth, slope }: StalkLine, stations: Station[]): Station[] {
  const tolerance = depthTolerance(depth);
  return stations
    .map((station) => {
      const expected = depth + slope * station.along;
      return {
        ...station,
        depths: station.depths.filter((value) => Math.abs(value - expected) <= tolerance),
      };
    })
    .filter(({ depths }) => depths.length > 0);
}

function leastSquares(stations: Station[]): StalkLine {
  const points = stations.flatMap(({ along, depths }) => depths.map((depth) => ({ along, depth })));
  const mean = (of: (point: (typeof points)[0]) => number) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const middle = mean(({ along }) => along);
  const slope =
    mean(({ along, depth }) => (along - middle) * depth) / mean(({ along }) => (along - middle) ** 2);
  return { slope, depth: mean(({ depth }) => depth) - slope * middle };
}
