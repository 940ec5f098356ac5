import { checkChoice, checkOptions, checkPoint } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import type { Point } from '../core/types.js';
import { cross, distance, dot, subtract } from '../geometry/vector.js';
import { accumulate, checkPaired, sums, type Accumulator, type Metric } from './accumulator.js';
import { ratio } from './statistics.js';

/** A fruit's two ends, in pixels. */
export interface FruitEnds {
  head: Point;
  root: Point;
}

/** Options of `endpointErrors`. */
export interface EndpointErrorOptions {
  /**
   * `'axis'` is the angle between the two axes. `'paper'` is the dragon fruit paper's difference of two
   * arctangents, by which axes at +89° and −89° are 178° apart.
   * @default 'axis'
   */
  angle?: 'axis' | 'paper';
}

/** Means over fruit. They are null if there is none. */
export interface EndpointErrors {
  /** DE: the mean of the distances head to head and root to root, in pixels. */
  distanceError: number | null;
  /** DE as a share of the true distance from head to root. */
  distanceErrorOverLength: number | null;
  /** AE, in radians: 0 to π/2, whichever way round the ends are; up to π with `angle: 'paper'`. */
  angleError: number | null;
  /** CA: the share of fruit whose head and root are the right way round, to within a right angle. */
  accuracy: number | null;
  /** How many fruit were judged. */
  count: number;
}

/**
 * The dragon fruit paper's DE, AE and CA, of two lists in the same order. A prediction that lacks an end, or
 * has both in one place, is a miss: a right angle and one fruit's length off, and the wrong way round.
 */
export function endpointErrors(
  predicted: readonly Partial<FruitEnds>[],
  truth: readonly FruitEnds[],
  options?: EndpointErrorOptions,
): EndpointErrors {
  const metric = endpointMetric(options);
  return metric.summarize(metric.measure(predicted, truth));
}

/** `endpointErrors`, photo by photo. */
export function createEndpointAccumulator(
  options?: EndpointErrorOptions,
): Accumulator<readonly Partial<FruitEnds>[], readonly FruitEnds[], EndpointErrors> {
  return accumulate(endpointMetric(options));
}

function endpointMetric(
  options: EndpointErrorOptions = {},
): Metric<readonly Partial<FruitEnds>[], readonly FruitEnds[], EndpointErrors> {
  const angle = checkChoice('angle', checkOptions(options).angle ?? 'axis', ['axis', 'paper']);
  const { empty, add } = sums(5);
  return {
    empty,
    add,
    settings: { metric: 'endpoints', angle },
    measure(predicted, truth) {
      checkPaired(predicted, truth);
      const total = empty();
      truth.forEach((ends, index) => add(total, [1, ...errorsOf(predicted[index], ends, index, angle)]));
      return total;
    },
    summarize: ([count, distance, overLength, radians, rightWayRound]) => ({
      distanceError: ratio(distance, count),
      distanceErrorOverLength: ratio(overLength, count),
      angleError: ratio(radians, count),
      accuracy: ratio(rightWayRound, count),
      count,
    }),
  };
}

function errorsOf(predicted: Partial<FruitEnds>, truth: FruitEnds, index: number, angle: string): number[] {
  const trueAxis = axisOf(`truth[${index}]`, truth);
  const length = Math.hypot(trueAxis.x, trueAxis.y);
  if (length === 0) throw invalidArgument(`truth[${index}]`, 'a head apart from its root', truth.head);

  const miss = [length, 1, Math.PI / 2, 0];
  const { head, root } = predicted ?? {};
  if (!head || !root) return miss;
  const axis = axisOf(`predicted[${index}]`, { head, root });
  if (axis.x === 0 && axis.y === 0) return miss;

  const apart = (distance(head, truth.head) + distance(root, truth.root)) / 2;
  const along = dot(axis, trueAxis);
  const radians =
    angle === 'axis'
      ? Math.atan2(Math.abs(cross(axis, trueAxis)), Math.abs(along))
      : Math.abs(Math.atan(axis.y / axis.x) - Math.atan(trueAxis.y / trueAxis.x));
  return [apart, apart / length, radians, along > 0 ? 1 : 0];
}

function axisOf(name: string, ends: FruitEnds): Point {
  return subtract(checkPoint(`${name}.head`, ends?.head), checkPoint(`${name}.root`, ends.root));
}
