import { checkInteger, checkList, checkNumber, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { seededRandom } from '../core/random.js';
import { quantile } from './statistics.js';

/** Options of `bootstrap`. */
export interface BootstrapOptions {
  /**
   * How many resampled sets to score, up to 100,000. With 0 there are no intervals.
   * @default 1000
   */
  resamples?: number;
  /**
   * The share of the resampled figures that an interval holds.
   * @default 0.95
   */
  confidence?: number;
  /**
   * An integer that settles which photos are drawn.
   * @default 0
   */
  seed?: number;
}

/** A confidence interval, in its figure's unit. */
export interface Interval {
  low: number;
  high: number;
}

/**
 * Percentile confidence intervals of each figure that `score` returns, from drawing photos with replacement.
 * Whole photos are drawn because the errors within one are not independent. A figure that is always null has
 * no interval, and nor has any with fewer than two photos. Efron, "Bootstrap Methods", 1979.
 */
export function bootstrap<Photo, Name extends string>(
  photos: readonly Photo[],
  score: (sample: Photo[]) => Record<Name, number | null>,
  options: BootstrapOptions = {},
): Partial<Record<Name, Interval>> {
  const { resamples = 1000, confidence = 0.95, seed = 0 } = checkOptions(options);
  if (typeof score !== 'function') throw invalidArgument('score', 'a function', score);
  checkInteger('resamples', resamples, 0, 100_000);
  const tail = (1 - checkNumber('confidence', confidence, 0, 1)) / 2;
  const random = seededRandom(checkInteger('seed', seed));
  if (checkList('photos', photos).length < 2) return {};

  const draws = new Map<string, number[]>();
  for (let round = 0; round < resamples; round++) {
    const sample = photos.map(() => photos[Math.floor(random() * photos.length)]);
    for (const [name, value] of Object.entries<number | null>(score(sample))) {
      if (value === null) continue;
      const values = draws.get(name) ?? [];
      values.push(checkNumber(`score().${name}`, value));
      draws.set(name, values);
    }
  }
  const intervals = [...draws].map(([name, values]) => {
    const ascending = Float64Array.from(values).sort();
    return [name, { low: quantile(ascending, tail), high: quantile(ascending, 1 - tail) }];
  });
  return Object.fromEntries(intervals);
}
