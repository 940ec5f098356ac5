import { quantile } from '../../metrics/statistics.js';

/** NaN for an empty list. */
export function median(values: ArrayLike<number>): number {
  return quantile(Float64Array.from(values).sort(), 0.5);
}
