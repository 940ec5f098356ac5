/** The median of one or more numbers. */
export function median(values: ArrayLike<number>): number {
  const sorted = new Float64Array(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
