/** Union-find over 0 to `count` - 1: each item's parent. A parent is never larger than its child. */
export function disjointSets(count: number): Int32Array {
  const parents = new Int32Array(count);
  for (let item = 0; item < count; item++) parents[item] = item;
  return parents;
}

/** Joins the sets of two items, and tells whether they were apart. */
export function unite(parents: Int32Array, a: number, b: number): boolean {
  const rootA = rootOf(parents, a);
  const rootB = rootOf(parents, b);
  if (rootA < rootB) parents[rootB] = rootA;
  else parents[rootA] = rootB;
  return rootA !== rootB;
}

/** The smallest item of the set. */
export function rootOf(parents: Int32Array, item: number): number {
  while (parents[item] !== item) item = parents[item] = parents[parents[item]];
  return item;
}

/** Replaces each item's parent by the number of its set, in the order of their smallest items. Returns the count. */
export function numberSets(parents: Int32Array): number {
  let count = 0;
  // A parent comes before its child, so it has its number already.
  for (let item = 0; item < parents.length; item++) {
    parents[item] = parents[item] === item ? count++ : parents[parents[item]];
  }
  return count;
}
