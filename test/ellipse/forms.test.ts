import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import * as ellipses from '../../src/ellipse/index.js';
import { distance } from '../../src/geometry/vector.js';
import { expectRefusal } from '../core/helpers.js';
import { cv } from '../support/opencv.js';
import { expectEllipse } from './expect-ellipse.js';
import { arcOf, randomFruit } from './outlines.js';

const { ellipseDistance, ellipseFromConic, ellipseFromRotatedRect, ellipseIoU, ellipseToConic } = ellipses;
const anyFruit = fc.integer().map((seed) => randomFruit(seededRandom(seed)));
const upright = (semiMajor, semiMinor, x = 0, angle = 0) => ({
  center: { x, y: 0 },
  semiMajor,
  semiMinor,
  angle,
});

describe('conics', () => {
  it('vanish on the ellipse, and convert back at any scale', () => {
    fc.assert(
      fc.property(anyFruit, fc.constantFrom(1, -3, 1e-200, 1e200), (ellipse, scale) => {
        const conic = ellipseToConic(ellipse);
        const { a, b, c, d, e, f } = conic;
        for (const { x, y } of arcOf(ellipse, 5))
          expect(a * x * x + b * x * y + c * y * y + d * x + e * y + f).toBeCloseTo(0, 9);
        const scaled = Object.fromEntries(Object.entries(conic).map(([key, value]) => [key, scale * value]));
        expectEllipse(ellipseFromConic(scaled).ellipse, ellipse, 1e-9);
      }),
    );
  });

  it.each([
    ['a hyperbola', { a: 1, c: -1, f: -1 }],
    ['a parabola', { a: 1, e: -1 }],
    ['an empty curve', { a: 1, c: 1, f: 1 }],
    ['a point', { a: 1, c: 1 }],
    ['nothing', {}],
  ])('%s is no ellipse', (_, terms) => {
    expect(ellipseFromConic({ a: 0, b: 0, c: 0, d: 0, e: 0, f: 0, ...terms })).toEqual({
      ok: false,
      reason: 'not-an-ellipse',
    });
  });
});

it("rotated rectangles are spelled as OpenCV's fit spells them", () => {
  fc.assert(
    fc.property(anyFruit, (ellipse) => {
      const mat = cv.matFromArray(
        40,
        1,
        cv.CV_32FC2,
        arcOf(ellipse, 40).flatMap(({ x, y }) => [x, y]),
      );
      const theirs = cv.fitEllipse(mat);
      mat.delete();
      const { center, size, angle } = ellipses.ellipseToRotatedRect(ellipse);
      const near = (fields) =>
        Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, expect.closeTo(value)]));
      expect(theirs).toEqual({ center: near(center), size: near(size), ...near({ angle }) });
      const turned = { center, size: { width: size.height, height: size.width }, angle: angle - 270 };
      expectEllipse(ellipseFromRotatedRect(turned), ellipse, 1e-9);
    }),
  );
});

describe('ellipseDistance', () => {
  it('is the distance to the nearest of 4,000 points on the outline', () => {
    const random = seededRandom(1);
    const ellipse = randomFruit(random);
    const outline = arcOf(ellipse, 4000);
    for (let i = 0; i < 100; i++) {
      const point = { x: 160 * random(), y: 160 * random() };
      const nearest = Math.min(...outline.map((other) => distance(point, other)));
      expect(Math.abs(ellipseDistance(ellipse, point))).toBeCloseTo(nearest, 2);
    }
  });

  it.each([
    [0, 0, -3],
    [2, 0, -3 * Math.sqrt(0.75)],
    [3.2, 0, -1.8],
    [4, 0, -1],
    [5, 0, 0],
    [-9, 0, 4],
    [0, -7, 4],
  ])('is signed and exact on an axis, at %d, %d', (x, y, expected) => {
    expect(ellipseDistance(upright(5, 3), { x, y })).toBeCloseTo(expected, 9);
  });

  it('is the radius at the centre of a circle', () =>
    expect(ellipseDistance(upright(2, 2), { x: 0, y: 0 })).toBeCloseTo(-2, 9));
});

describe('ellipseIoU', () => {
  it('is within 0.001 of the closed form for crossed ellipses, at any angle', () => {
    for (const b of [9, 5, 1, 0.1, 0.01]) {
      const shared = 4 * 10 * b * Math.atan(b / 10);
      for (let angle = 0; angle < 1.6; angle += 0.1) {
        const iou = ellipseIoU(upright(10, b, 0, angle), upright(10, b, 0, angle + Math.PI / 2));
        expect(Math.abs(iou - shared / (2 * Math.PI * 10 * b - shared))).toBeLessThan(0.001);
      }
    }
  });

  it('handles equal, nested, overlapping and separate ellipses', () => {
    const lens = (2 * Math.PI) / 3 - Math.sqrt(3) / 2;
    expect(ellipseIoU(upright(9, 2, 0, 1), upright(9, 2, 0, 1))).toBeCloseTo(1, 4);
    expect(ellipseIoU(upright(9, 6), upright(3, 2, 1, 1))).toBeCloseTo(1 / 9, 4);
    expect(ellipseIoU(upright(1, 1), upright(1, 1, 1))).toBeCloseTo(lens / (2 * Math.PI - lens), 4);
    expect(ellipseIoU(upright(1, 1), upright(1, 1, 3))).toBe(0);
  });
});

it('endpoints lie along the angle', () => {
  expect(ellipses.ellipseEndpoints(upright(5, 3, 1))).toEqual([
    { x: -4, y: 0 },
    { x: 6, y: 0 },
  ]);
});

it('refuses what is not an ellipse', () => {
  expectRefusal(() => ellipseToConic(upright(2, 3)), /semiMajor: expected a finite number of at least 3/);
  expectRefusal(() => ellipseIoU(upright(2, 1), upright(2, 0)), /b.semiMinor/);
  expectRefusal(() => ellipseDistance(upright(2, 1, NaN), { x: 0, y: 0 }), /ellipse.center/);
  expectRefusal(() => ellipseDistance(upright(2, 1), [0, 0]), /point/);
  expectRefusal(() => ellipses.ellipseEndpoints(undefined), /ellipse.center/);
  expectRefusal(() => ellipseFromConic({ a: 1, b: 0, c: 1 }), /conic.d/);
  expectRefusal(() => ellipseFromRotatedRect(upright(2, 1)), /rect.size.width/);
});
