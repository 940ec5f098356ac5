/** More than any side of a mask: the vertical distance in a column with no background. */
export const FAR = 2 ** 29;

/**
 * The parabolas (x − site)² + column[site]² from `first` to `last` that are lowest somewhere, as pairs of site and
 * site² + column[site]², with sites counted from `first`. Returns the count of numbers written.
 */
export function lowerEnvelope(
  envelope: Float64Array,
  column: Int32Array,
  first: number,
  last: number,
): number {
  let size = 0;
  // The last parabola, and how it differs from the one before it. The first is never dropped.
  let site = -1;
  let height = 0;
  let advance = 0;
  let rise = -1;
  for (let x = 0, count = (last - first) | 0; x <= count; x++) {
    const distance = column[(first + x) | 0];
    if (distance >= FAR) continue;
    const newHeight = x * x + distance * distance;
    while ((newHeight - height) * advance <= rise * (x - site)) {
      size -= 2;
      site -= advance;
      height -= rise;
      advance = size > 2 ? site - envelope[size - 4] : 0;
      rise = size > 2 ? height - envelope[size - 3] : -1;
    }
    if (size > 0) {
      advance = x - site;
      rise = newHeight - height;
    }
    envelope[size] = site = x;
    envelope[size + 1] = height = newHeight;
    size += 2;
  }
  return size;
}

/** Writes the envelope's square root, for x from 1 to `length`, from `start` on. */
export function writeEnvelope(
  envelope: Float64Array,
  size: number,
  data: Float32Array,
  start: number,
  length: number,
): void {
  if (size === 0) data.fill(Infinity, start, start + length);
  for (let at = 0, x = 1; at < size; at += 2) {
    const site = envelope[at];
    const height = envelope[at + 1];
    const crossing = at + 2 < size ? (envelope[at + 3] - height) / (2 * (envelope[at + 2] - site)) : length;
    for (; x <= crossing && x <= length; x++)
      data[(start + x - 1) | 0] = Math.sqrt(height + x * (x - 2 * site));
  }
}
