import { checkNumber, checkOptions } from '../../core/checks.js';
import type { Grid } from '../../core/grid.js';
import type { MaskInput } from '../../core/types.js';
import { sortedOrder } from '../../geometry/sorted-order.js';
import { maskBits } from '../bits.js';
import { disjointSets, numberSets, rootOf, unite } from '../disjoint-sets.js';
import { distancesOf } from '../distance-transform.js';
import { runsOf, type Runs } from '../runs.js';
import { basinsOf, type Basins } from './basins.js';
import { labellingOf, type Labelling } from './connected-components.js';
import { runsOfLabels } from './runs-of-labels.js';

/** Options of `splitTouching`. */
export interface SplitOptions {
  /**
   * An object is cut at a neck that is narrower than this share of the smaller part's width, from 0 to 1. Raise
   * it to split fruit that overlap more; lower it if single fruit are cut.
   * @default 0.8
   */
  maxNeck?: number;
  /**
   * A part is cut off only if a disc of this radius, in pixels, fits into it.
   * @default 3
   */
  minRadius?: number;
}

/** A dip of up to a pixel can come from the pixel grid alone. */
const MIN_DIP = 1;

/**
 * Like `connectedComponents`, but cuts touching fruit apart at the necks between them. Fill holes first: a hole
 * makes necks too.
 *
 * It is the watershed of the distance transform. Basins are then joined across the passes between them, highest
 * pass first, unless the pass is a neck.
 */
export function splitTouching(mask: MaskInput, options: SplitOptions = {}): Labelling {
  const { maxNeck = 0.8, minRadius = 3 } = checkOptions(options);
  checkNumber('maxNeck', maxNeck, 0, 1);
  checkNumber('minRadius', minRadius, 0);
  const isNeck: NeckTest = (pass, peak) =>
    peak >= minRadius && pass < maxNeck * peak && pass < peak - MIN_DIP;
  const bits = maskBits(mask);
  const runs = runsOf(bits);
  const relief = distancesOf(bits, false);
  const basins = basinsOf(runs, relief);
  const parts = joinBasins(basins.peaks, passesOf(runs, relief, basins, isNeck), isNeck);
  const count = numberSets(parts);
  const pieces = runsOfLabels({ ...relief, data: basins.labels });
  return labellingOf({ ...pieces, objects: pieces.objects.map((basin) => parts[basin]), count });
}

type NeckTest = (pass: number, lowerPeak: number) => boolean;

interface Passes {
  /** The two basins of each pass. */
  sides: number[];
  heights: number[];
}

/** Leaves out the passes that are necks already, since joining basins only raises their peaks. */
function passesOf(
  { bounds, rows }: Runs,
  relief: Grid<Float32Array>,
  basins: Basins,
  isNeck: NeckTest,
): Passes {
  const { data, width, height } = relief;
  const { labels, peaks } = basins;
  const passes: Passes = { sides: [], heights: [] };
  const consider = (at: number, other: number): void => {
    if (labels[other] === labels[at] || labels[other] === 0) return;
    const pass = Math.min(data[at], data[other]);
    if (isNeck(pass, Math.min(peaks[labels[at] - 1], peaks[labels[other] - 1]))) return;
    passes.sides.push(labels[at] - 1, labels[other] - 1);
    passes.heights.push(pass);
  };
  for (let y = 0; y < height; y++) {
    for (let run = rows[y]; run < rows[y + 1]; run++) {
      for (let x = bounds[2 * run], at = y * width + x; x < bounds[2 * run + 1]; x++, at++) {
        if (x > 0) consider(at, at - 1);
        if (y === 0) continue;
        if (x > 0) consider(at, at - width - 1);
        consider(at, at - width);
        if (x + 1 < width) consider(at, at - width + 1);
      }
    }
  }
  return passes;
}

function joinBasins(peaks: number[], { sides, heights }: Passes, isNeck: NeckTest): Int32Array {
  const parts = disjointSets(peaks.length);
  for (const pass of sortedOrder(new Float64Array(heights)).reverse()) {
    const a = rootOf(parts, sides[2 * pass]);
    const b = rootOf(parts, sides[2 * pass + 1]);
    if (isNeck(heights[pass], Math.min(peaks[a], peaks[b]))) continue;
    unite(parts, a, b);
    peaks[a] = peaks[b] = Math.max(peaks[a], peaks[b]);
  }
  return parts;
}
