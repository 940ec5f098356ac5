/** A quotient, or null where there was nothing to measure. */
export function ratio(part: number, whole: number): number | null {
  return whole > 0 ? part / whole : null;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** The mean of the values that are not null. */
export function mean(values: readonly (number | null)[]): number | null {
  const known = values.filter((value) => value !== null);
  return ratio(sum(known), known.length);
}

export function harmonicMean(a: number, b: number): number {
  return ratio(2 * a * b, a + b) ?? 0;
}

/** The value below which `share` of an ascending list lies, interpolated as numpy does. */
export function quantile(ascending: ArrayLike<number>, share: number): number {
  const position = share * (ascending.length - 1);
  const below = ascending[Math.floor(position)];
  return below + (ascending[Math.ceil(position)] - below) * (position % 1);
}

/** numpy's `linspace`, to the last bit: the protocols' grids differ from `i / 100` in places. */
export function linspace(first: number, last: number, count: number): number[] {
  const step = (last - first) / (count - 1);
  return Array.from({ length: count }, (_, i) => (i === count - 1 ? last : first + i * step));
}
