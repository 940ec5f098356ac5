import { median } from '../../core/median.js';
import type { Point } from '../../core/types.js';
import { add, scale } from '../../geometry/vector.js';
import { BRANCH } from '../litchi/class-map.js';
import type { Cut } from '../litchi/types.js';
import type { Scene } from './scene.js';

/** One place along a stalk. */
export interface Station {
  /** From the cut towards the fruit, in the photo's pixels. */
  along: number;
  /** Whether the camera gave any depth across the stalk here. */
  hasDepth: boolean;
  /** Those of the depths, in metres, that are not the surroundings'. */
  depths: number[];
}

const STATIONS_EACH_WAY = 32;
/** Where the surroundings are read, in depth pixels from the stalk's edge: past what a camera smears. */
const FLANK = [3, 4, 5, 6, 7];
/** Something this many tolerances in front of a stalk is a leaf in the way, not a slope that holds both. */
const OCCLUDER = 5;

/** How far apart, in metres, two readings of one surface may be. */
export function depthTolerance(depth: number): number {
  return 0.005 + 0.003 * depth * depth;
}

/** Reads the depth across a stalk, and beside it, at even steps either way from the cut. */
export function sampleStalk(
  { point, direction, width }: Cut,
  maskAt: (point: Point) => number,
  scene: Scene,
): Station[] {
  const pitch = Math.max(scene.pitch, 1);
  const reach = Math.max(4 * width, 14 * pitch);
  const count = Math.min(Math.round(reach / pitch), STATIONS_EACH_WAY);
  const lanes = Math.min(Math.ceil(width / 2), 4);
  const across = Array.from({ length: 2 * lanes + 1 }, (_, lane) => (lane / lanes - 1) * 0.4 * width);
  const normal = { x: -direction.y, y: direction.x };
  const stations: Station[] = [];
  for (let i = -count; i <= count; i++) {
    const along = (i * reach) / count;
    const middle = add(point, scale(direction, along));
    const pixels = (offsets: number[], label: number) =>
      offsets.map((offset) => add(middle, scale(normal, offset))).filter((pixel) => maskAt(pixel) === label);
    const depthsOf = (list: Point[]) =>
      list.map(({ x, y }) => scene.depthAt(x, y)).filter((depth) => depth > 0);

    const stalk = pixels(across, BRANCH);
    if (stalk.length === 0) continue;
    const flanks = [-1, 1]
      .map((side) => FLANK.map((gap) => side * (width / 2 + gap * pitch)))
      .map((offsets) => median(depthsOf(pixels(offsets, 0))))
      .filter((depth) => depth > 0);
    const depths = depthsOf(stalk);
    stations.push({
      along,
      hasDepth: depths.length > 0,
      depths: depths.filter((depth) => standsOut(depth, flanks)),
    });
  }
  return stations;
}

/** A camera that misses a thin stalk reports what lies behind it, which is also what lies beside it. */
function standsOut(depth: number, flanks: number[]): boolean {
  const gaps = flanks.map((flank) => (flank - depth) / depthTolerance(depth));
  return (
    gaps.length === 0 || (gaps.some((gap) => gap > 1) && gaps.every((gap) => gap > 1 || gap < -OCCLUDER))
  );
}
