import { seededRandom } from '../../src/core/random.js';

/**
 * A detector's raw output: `perObject` jittered boxes round each object, on a field that grows with their number.
 * All numbers are exact in float32 and the scores differ, so any two implementations must agree.
 */
export function crowd(count, seed, { perObject = 10, classes = 3 } = {}) {
  const random = seededRandom(seed);
  const field = 80 * Math.sqrt(count / perObject);
  let object;
  return Array.from({ length: count }, (_, i) => {
    if (i % perObject === 0) object = { x: field * random(), y: field * random(), size: 20 + 50 * random() };
    const near = (value) => Math.round(4 * (value + 0.3 * object.size * random())) / 4;
    const { x, y, size } = object;
    const box = { x1: near(x), y1: near(y), x2: near(x + size), y2: near(y + size) };
    const score = Math.fround((((i * 7919 + seed) % count) + 1) / count);
    return { box, score, classId: (Math.floor(i / perObject) + (random() < 0.1 ? 1 : 0)) % classes };
  });
}
