import { seededRandom } from '../../src/core/random.js';
import { ellipseEndpoints } from '../../src/ellipse/index.js';
import { distance, lerp } from '../../src/geometry/vector.js';

/** The point of an ellipse at an eccentric angle, in turns. */
export function pointOn({ center, semiMajor, semiMinor, angle }, turns) {
  const [u, v] = [semiMajor * Math.cos(2 * Math.PI * turns), semiMinor * Math.sin(2 * Math.PI * turns)];
  return {
    x: center.x + u * Math.cos(angle) - v * Math.sin(angle),
    y: center.y + u * Math.sin(angle) + v * Math.cos(angle),
  };
}

/** Points along a share of an ellipse. */
export function arcOf(ellipse, count, share = 1, start = 0) {
  return Array.from({ length: count }, (_, i) => pointOn(ellipse, start + (share * i) / count));
}

/** Adds Gaussian noise to both coordinates. */
export function jitter(points, deviation, random) {
  const noise = () => deviation * Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return points.map(({ x, y }) => ({ x: x + noise(), y: y + noise() }));
}

/** A fruit 100 to 140 pixels long and 1.4 to 2 times as long as wide, at any angle. */
export function randomFruit(random) {
  const semiMajor = 50 + 20 * random();
  const center = { x: 80 + random(), y: 80 + random() };
  return { center, semiMajor, semiMinor: semiMajor / (1.4 + 0.6 * random()), angle: Math.PI * random() };
}

/** 300 points with 0.5 px of noise, of which 30%, anywhere round the fruit, follow a leaf's curved edge across it. */
export function leafyOutline(seed) {
  const random = seededRandom(seed);
  const truth = randomFruit(random);
  const start = random();
  const [from, to] = [pointOn(truth, start + 0.7), pointOn(truth, start)];
  const bulge = 0.6 * random();
  const leaf = Array.from({ length: 90 }, (_, i) =>
    lerp(lerp(from, to, i / 90), truth.center, bulge * Math.sin((Math.PI * i) / 90)),
  );
  return { truth, points: jitter([...arcOf(truth, 210, 0.7, start), ...leaf], 0.5, random) };
}

/** The mean distance between two ellipses' endpoints, paired the better way. */
export function endpointError(a, b) {
  const [[a1, a2], [b1, b2]] = [ellipseEndpoints(a), ellipseEndpoints(b)];
  return Math.min(distance(a1, b1) + distance(a2, b2), distance(a1, b2) + distance(a2, b1)) / 2;
}
