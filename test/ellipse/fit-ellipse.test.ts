import fc from 'fast-check';
import ndarray from 'ndarray';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import {
  ellipseDistance,
  ellipseFromRotatedRect,
  fitEllipse,
  fitEllipseRobust,
} from '../../src/ellipse/index.js';
import { anyLayout, expectRefusal, laidOut } from '../core/helpers.js';
import { cv } from '../support/opencv.js';
import { expectEllipse } from './expect-ellipse.js';
import { arcOf, endpointError, jitter, leafyOutline, randomFruit } from './outlines.js';

const parse = (text) => text.split(' ').map((pair) => ({ x: +pair.split(',')[0], y: +pair.split(',')[1] }));
const flat = (points) => points.flatMap(({ x, y }) => [x, y]);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const rms = (values) => Math.sqrt(mean(values.map((value) => value ** 2)));
const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
const FRUIT = { center: { x: 80, y: 70 }, semiMajor: 50, semiMinor: 30, angle: 1 };

function openCvFit(name, points) {
  const mat = cv.matFromArray(points.length, 1, cv.CV_32FC2, flat(points));
  const ellipse = ellipseFromRotatedRect(cv[name](mat));
  mat.delete();
  return ellipse;
}

function noisyArc(seed) {
  const random = seededRandom(seed);
  const arc = arcOf(randomFruit(random), 8 + Math.floor(100 * random()), 0.4 + 0.6 * random(), random());
  return jitter(arc, 2 * random(), random);
}

describe('fitEllipse', () => {
  it('is within 0.001 px of fitEllipseDirect on 1,000 noisy arcs', () => {
    for (const points of seeds(1000).map(noisyArc)) {
      const rounded = points.map(({ x, y }) => ({ x: Math.fround(x), y: Math.fround(y) }));
      expectEllipse(fitEllipse(rounded).ellipse, openCvFit('fitEllipseDirect', rounded), 0.001);
    }
  });

  it("fits the short arc in which OpenCV's default fit reads a hyperbola", () => {
    const { ellipse, arcCoverage } = fitEllipse(
      parse(
        '327,317 328,316 329,315 330,314 331,314 332,314 333,315 333,316 333,317 333,318 333,319 333,320',
      ),
    );
    const angle = (111.7386 * Math.PI) / 180;
    expectEllipse(
      ellipse,
      { center: { x: 328.6765, y: 321.6226 }, semiMajor: 8.2313, semiMinor: 3.5352, angle },
      1e-4,
    );
    expect(arcCoverage).toBeLessThan(0.5);
  });

  it.each([
    ['four points on a line and one beside it', '0,1 0,2 0,3 2,3 0,4'],
    ['an upright line', '3,0 3,1 3,2 3,3 3,4 3,5'],
    ['a slanted line', '0.1,0.3 0.2,0.6 0.3,0.9 0.7,2.1 1.1,3.3 1.3,3.9'],
    ['one point repeated', '1,1 1,1 1,1 1,1 1,1'],
    ['four points repeated', '0,0 1,0 1,1 0,1 0,0 1,1'],
    ['two parallel lines', '0,0 1,0 2,0 0,1 1,1 2,1'],
    ['a parabola', '-2,4 -1,1 0,0 1,1 2,4 3,9'],
  ])('finds none in %s, at any size and place', (_, text) => {
    for (const [scale, shift] of [
      [1, 0],
      [1e-3, 0],
      [300, 0],
      [1, 2000],
    ]) {
      const points = parse(text).map(({ x, y }) => ({ x: scale * x + shift, y: scale * y - shift }));
      expect(fitEllipse(points)).toEqual({ ok: false, reason: 'degenerate' });
      expect(fitEllipseRobust([...points, ...points])).toEqual({ ok: false, reason: 'degenerate' });
    }
  });

  it.each([0, 1, 4])('finds none in %i points', (count) => {
    expect(fitEllipse(arcOf(FRUIT, count))).toEqual({ ok: false, reason: 'too-few-points' });
    expect(fitEllipseRobust(arcOf(FRUIT, count))).toEqual({ ok: false, reason: 'too-few-points' });
  });

  it.each([
    ['five points', FRUIT, 5, 1],
    [
      'a 3 px ellipse 2,000 px from the origin',
      { center: { x: 2000, y: 2000 }, semiMajor: 1.5, semiMinor: 1, angle: 2 },
      20,
      1,
    ],
    ['a near-circle of 1,000 points', { ...FRUIT, semiMinor: 49.999 }, 1000, 1],
    ['a needle', { ...FRUIT, semiMinor: 0.05 }, 50, 1],
    ['a tenth of an arc', FRUIT, 50, 0.1],
  ])('recovers %s', (_, ellipse, count, share) => {
    const fit = fitEllipse(arcOf(ellipse, count, share));
    expectEllipse(fit.ellipse, ellipse, 1e-7);
    expect(fit.rmsError).toBeLessThan(1e-7);
  });

  it('follows a shift, a scale and a rotation of its points', () => {
    const between = (min, max) => fc.double({ min, max, noNaN: true });
    fc.assert(
      fc.property(
        fc.integer(),
        between(-5e3, 5e3),
        fc.integer({ min: -3, max: 3 }),
        between(-4, 4),
        (seed, shift, power, turn) => {
          const [scale, cos, sin] = [10 ** power, Math.cos(turn), Math.sin(turn)];
          const move = ({ x, y }) => ({
            x: scale * (x * cos - y * sin) + shift,
            y: scale * (x * sin + y * cos) - shift,
          });
          for (const fit of [fitEllipse, fitEllipseRobust]) {
            const points = fit === fitEllipse ? noisyArc(seed) : leafyOutline(seed).points;
            const [before, after] = [fit(points), fit(points.map(move))];
            const { center, semiMajor, semiMinor, angle } = before.ellipse;
            const moved = {
              center: move(center),
              semiMajor: scale * semiMajor,
              semiMinor: scale * semiMinor,
              angle: angle + turn,
            };
            expectEllipse(after.ellipse, moved, 1e-5 * scale);
            expect(after.rmsError / scale).toBeCloseTo(before.rmsError, 5);
            expect(after.arcCoverage).toBeCloseTo(before.arcCoverage, 5);
            expect(after.angleUncertainty).toBeCloseTo(before.angleUncertainty, 5);
          }
        },
      ),
    );
  });

  it('takes any view, and leaves it unchanged', () => {
    const points = noisyArc(1);
    const array = ndarray(Float64Array.from(flat(points)), [points.length, 2]);
    fc.assert(
      fc.property(anyLayout, (layout) => {
        const view = laidOut(array, layout);
        expect(fitEllipse(view)).toEqual(fitEllipse(points));
        expect(fitEllipseRobust(view)).toEqual(fitEllipseRobust(points));
        expect(view.data).toEqual(laidOut(array, layout).data);
      }),
      { numRuns: 30 },
    );
  });

  it('gives finite numbers or a reason for any points', () => {
    const anyPoints = (value) => fc.array(fc.record({ x: value, y: value }), { maxLength: 16, size: 'max' });
    const extreme = fc.double({ noNaN: true, noDefaultInfinity: true });
    fc.assert(
      fc.property(fc.oneof(anyPoints(fc.nat(3)), anyPoints(extreme)), (points) =>
        [fitEllipse(points), fitEllipseRobust(points)].every((fit) => !JSON.stringify(fit).includes('null')),
      ),
      { numRuns: 600 },
    );
  });

  it.each([fitEllipse, fitEllipseRobust])('%o refuses what is not points', (fit) => {
    expectRefusal(() => fit([...arcOf(FRUIT, 6), { x: NaN, y: 0 }]), /points\[6\].*NaN/);
    expectRefusal(() => fit([{ x: 0, y: -Infinity }]), /Infinity/);
    expectRefusal(() => fit(ndarray(new Float32Array(18), [6, 3])), /\[n, 2\]/);
    expectRefusal(() => fit('1,2 3,4'), /points: expected/);
  });
});

describe('what a fit reports', () => {
  it('rmsError is the true distance to within 2%', () => {
    const points = jitter(arcOf({ ...FRUIT, semiMinor: 20 }, 400), 1, seededRandom(1));
    const { ellipse, rmsError } = fitEllipse(points);
    expect(Math.abs(rmsError / rms(points.map((point) => ellipseDistance(ellipse, point))) - 1)).toBeLessThan(
      0.02,
    );
  });

  it('arcCoverage counts every gap, and not the spacing of few points', () => {
    const coverage = (points) => fitEllipse(points).arcCoverage;
    for (const count of [5, 8, 33, 1000]) expect(coverage(arcOf(FRUIT, count))).toBe(1);
    for (const start of seeds(20).map((i) => i / 20)) {
      expect(Math.abs(coverage(arcOf(FRUIT, 99, 0.5, start)) - 0.5)).toBeLessThan(0.04);
      const opposite = [...arcOf(FRUIT, 99, 0.2, start), ...arcOf(FRUIT, 99, 0.2, start + 0.5)];
      expect(Math.abs(coverage(opposite) - 0.4)).toBeLessThan(0.08);
    }
  });

  it.each([
    [30, 1],
    [48, 1],
    [10, 1],
    [30, 0.6],
  ])(
    'angleUncertainty is the spread of the angle, for a semi-minor axis of %i and an arc of %d',
    (semiMinor, share) => {
      const arc = arcOf({ ...FRUIT, semiMinor }, 100, share);
      const fits = seeds(300).map((seed) => fitEllipse(jitter(arc, 0.5, seededRandom(seed))));
      const ratio =
        rms(fits.map((fit) => fit.angleUncertainty)) / rms(fits.map((fit) => fit.ellipse.angle - 1));
      expect(ratio).toBeGreaterThan(0.9);
      expect(ratio).toBeLessThan(1.3);
    },
  );

  it('angleUncertainty does not fall as a lumpy outline is sampled more densely', () => {
    const lumpy = (count) => arcOf(FRUIT, count).map(({ x, y }) => ({ x: x + 2 * Math.sin(y / 9), y }));
    expect(fitEllipse(lumpy(4000)).angleUncertainty / fitEllipse(lumpy(200)).angleUncertainty).toBeCloseTo(
      1,
      1,
    );
  });

  it('a circle has no direction', () => {
    expect(fitEllipse(arcOf({ ...FRUIT, semiMinor: 50 }, 100)).angleUncertainty).toBeCloseTo(0.907, 3);
  });
});

describe('fitEllipseRobust', () => {
  it("has the documented endpoint error, under a third of OpenCV's, when a leaf replaces 30% of the outline", () => {
    const outlines = seeds(300).map(leafyOutline);
    const errorOf = (fit) => mean(outlines.map(({ truth, points }) => endpointError(truth, fit(points))));
    const robust = errorOf((points) => fitEllipseRobust(points).ellipse);
    const openCv = errorOf((points) => openCvFit('fitEllipse', points));
    expect(robust).toBeLessThan(openCv / 3);
    expect(
      [robust, errorOf((points) => fitEllipse(points).ellipse), openCv].map((error) => error.toFixed(1)),
    ).toEqual(['0.4', '13.9', '14.6']);
  });

  it('says how much was seen', () => {
    const { inlierShare, arcCoverage, rmsError } = fitEllipseRobust(leafyOutline(1).points);
    expect(inlierShare).toBeCloseTo(0.7, 1);
    expect(arcCoverage).toBeCloseTo(0.73, 1);
    expect(rmsError).toBeCloseTo(0.5, 1);
  });

  it('keeps all of an exact outline, and nearly all of a noisy one', () => {
    expect(fitEllipseRobust(arcOf(FRUIT, 200)).inlierShare).toBe(1);
    expect(fitEllipseRobust(jitter(arcOf(FRUIT, 200), 1, seededRandom(1))).inlierShare).toBeGreaterThan(0.95);
  });

  it('repeats itself, and finds the same fruit from any seed', () => {
    const { points, truth } = leafyOutline(2);
    expect(fitEllipseRobust(points, { seed: 5 })).toEqual(fitEllipseRobust(points, { seed: 5 }));
    for (const seed of seeds(20)) expectEllipse(fitEllipseRobust(points, { seed }).ellipse, truth, 1.5);
    expectRefusal(() => fitEllipseRobust(points, { seed: 0.5 }), /seed/);
  });
});
