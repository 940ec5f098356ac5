/** Buckets with more keys than this get a general sort. */
const INSERTION_LIMIT = 24;

/**
 * The indices of finite keys from least to greatest, ties in their given order. Spreading the keys over buckets
 * first is several times faster than a sort that calls a comparator.
 */
export function sortedOrder(keys: Float64Array): Int32Array {
  const count = keys.length;
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < count; i++) {
    if (keys[i] < least) least = keys[i];
    if (keys[i] > greatest) greatest = keys[i];
  }
  const scale = (count - 1) / (greatest - least);
  const ends = new Int32Array(count + 1);
  for (let i = 0; i < count; i++) ends[(((keys[i] - least) * scale) | 0) + 1]++;
  for (let i = 1; i < count; i++) ends[i] += ends[i - 1];
  const order = new Int32Array(count);
  for (let i = 0; i < count; i++) order[ends[((keys[i] - least) * scale) | 0]++] = i;

  for (let bucket = 0, start = 0; bucket < count; start = ends[bucket++]) {
    const end = ends[bucket];
    if (end - start <= INSERTION_LIMIT) insertionSort(order, keys, start, end);
    else
      order.set(
        Array.from(order.subarray(start, end)).sort((a, b) => keys[a] - keys[b]),
        start,
      );
  }
  return order;
}

function insertionSort(order: Int32Array, keys: Float64Array, start: number, end: number): void {
  for (let i = start + 1; i < end; i++) {
    const index = order[i];
    let at = i;
    for (; at > start && keys[order[at - 1]] > keys[index]; at--) order[at] = order[at - 1];
    order[at] = index;
  }
}
