import fc from 'fast-check';
import ndarray from 'ndarray';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import * as ellipses from '../../src/ellipse/index.js';
import { polygonToMask } from '../../src/geometry/index.js';
import { structuringElement } from '../../src/morphology/index.js';
import { anyLayout, expectRefusal, laidOut } from '../core/helpers.js';
import { grid, rowsOf } from '../support/grids.js';
import { cv, withMats } from '../support/opencv.js';
import { blank, blobs, maskOf, noise, paintEllipse } from '../support/synthetic.js';
import { expectEllipse } from './expect-ellipse.js';
import reference from './fixtures/scikit-image.json';
import { leafyOutline, randomFruit } from './outlines.js';

const { ellipseFromMoments, ellipseMaskIoU, findOutlines, fitEllipse, fitMaskEllipse } = ellipses;
const SIZE = { width: 160, height: 160 };
const FRUIT = { center: { x: 80.3, y: 70.6 }, semiMajor: 50, semiMinor: 30, angle: 1 };
const drawn = ({ center, semiMajor, semiMinor, angle }, size = SIZE) =>
  paintEllipse(blank(size), center, semiMajor, semiMinor, angle);

describe.each([fitMaskEllipse, ellipseFromMoments])('%o', (fit) => {
  it('gives a disc of radius 10 that radius, and no direction', () => {
    const disc = { center: { x: 20, y: 20 }, semiMajor: 10, semiMinor: 10, angle: 0 };
    const { ellipse, iou, arcCoverage, angleUncertainty } = fit(drawn(disc));
    expectEllipse(ellipse, disc, 0.06);
    expect(iou).toBeGreaterThan(0.97);
    expect(arcCoverage).toBe(1);
    expect(angleUncertainty).toBeGreaterThan(0.9);
  });

  it('recovers drawn ellipses to a quarter of a pixel', () => {
    for (let seed = 0; seed < 50; seed++) {
      const truth = randomFruit(seededRandom(seed));
      const { ellipse, iou, endpoints, rmsError, angleUncertainty } = fit(drawn(truth));
      expectEllipse(ellipse, truth, 0.25);
      expect(endpoints).toEqual(ellipses.ellipseEndpoints(ellipse));
      expect(iou).toBeGreaterThan(0.99);
      expect(rmsError).toBeLessThan(0.35);
      expect(angleUncertainty).toBeLessThan(0.01);
    }
  });

  it('takes any view and any nonzero level', () => {
    const mask = blobs({ width: 40, height: 30 }, 1, 8);
    const bright = ndarray(
      mask.data.map((value) => 255 * value),
      mask.shape,
    );
    fc.assert(
      fc.property(anyLayout, (layout) => void expect(fit(laidOut(bright, layout))).toEqual(fit(mask))),
      { numRuns: 30 },
    );
  });

  it('says when the mask is empty', () => {
    for (const size of [SIZE, { width: 0, height: 0 }, { width: 3, height: 0 }]) {
      expect(fit(blank(size))).toEqual({ ok: false, reason: 'empty-mask' });
    }
  });

  it('gives finite numbers or a reason for any mask', () => {
    const side = fc.integer({ min: 1, max: 12 });
    fc.assert(
      fc.property(
        side,
        side,
        fc.integer(),
        fc.nat(10),
        (width, height, seed, tenths) =>
          !JSON.stringify(fit(noise({ width, height }, seed, tenths / 10))).includes('null'),
      ),
      { numRuns: 300 },
    );
  });

  it('refuses what is not a mask', () => {
    expectRefusal(() => fit(ndarray(new Float32Array(4), [2, 2])), /mask: expected.*Float32Array/);
    expectRefusal(() => fit(ndarray(new Uint8Array(12), [2, 2, 3])), /shape \[2,2,3\]/);
    expectRefusal(() => fit(drawn(FRUIT), { frame: 'pad' }), /frame: expected one of cut, outline/);
  });
});

describe('fitMaskEllipse', () => {
  it('picks the fruit among specks, holes and smaller objects', () => {
    const mask = paintEllipse(drawn(FRUIT), { x: 20, y: 20 }, 12);
    paintEllipse(mask, FRUIT.center, 6, 6, 0, 0);
    noise(SIZE, 1, 0.01).data.forEach((speck, at) => (mask.data[at] |= speck));
    const { ellipse, iou } = fitMaskEllipse(mask);
    expectEllipse(ellipse, FRUIT, 0.3);
    expect(iou).toBe(ellipseMaskIoU(ellipse, mask));
  });

  it('cleans with the given kernel', () => {
    const speck = grid('.... .##. .##. ....');
    expect(fitMaskEllipse(speck)).toEqual({ ok: false, reason: 'empty-mask' });
    expect(fitMaskEllipse(speck, { kernel: structuringElement('rect', 1) })).toMatchObject({
      ok: true,
      iou: 1,
    });
  });

  it.each([
    [10, 80],
    [150, 80],
    [80, 15],
    [80, 145],
  ])('does not take the frame for the outline of a fruit at %i, %i', (x, y) => {
    const truth = { ...FRUIT, center: { x, y } };
    const cut = fitMaskEllipse(drawn(truth));
    expectEllipse(cut.ellipse, truth, 1.5);
    expect(cut.arcCoverage).toBeCloseTo(0.61, 1);
    expect(cut.iou).toBeGreaterThan(0.98);
    const padded = fitMaskEllipse(drawn(truth), { frame: 'outline' });
    expect(padded.arcCoverage).toBe(1);
    expect(padded.ellipse.semiMajor * padded.ellipse.semiMinor).toBeLessThan(0.8 * 50 * 30);
  });

  it('has no outline in a full mask, unless the frame is one', () => {
    const full = maskOf(20, 10, () => 1);
    expect(fitMaskEllipse(full)).toEqual({ ok: false, reason: 'too-few-points' });
    expect(fitMaskEllipse(full, { frame: 'outline' }).ellipse.center).toEqual({
      x: expect.closeTo(9.5),
      y: expect.closeTo(4.5),
    });
  });

  it("does not take a leaf's edge for outline when robust", () => {
    for (let seed = 0; seed < 10; seed++) {
      const { truth, points } = leafyOutline(seed);
      const { ellipse, arcCoverage } = fitMaskEllipse(polygonToMask(points, SIZE), { robust: true });
      expectEllipse(ellipse, truth, 2.5);
      expect(arcCoverage).toBeCloseTo(0.73, 1);
    }
  });
});

it("ellipseFromMoments has the axes of OpenCV's moments", () => {
  const mask = blobs({ width: 90, height: 60 }, 3, 10);
  const { m00, m10, m01, mu20, mu11, mu02 } = withMats([mask], (_, source) => cv.moments(source, true));
  const axis = (sign) => Math.sqrt((2 * (mu20 + mu02 + sign * Math.hypot(mu20 - mu02, 2 * mu11))) / m00);
  const [center, angle] = [{ x: m10 / m00, y: m01 / m00 }, Math.atan2(2 * mu11, mu20 - mu02) / 2];
  expectEllipse(
    ellipseFromMoments(mask).ellipse,
    { center, semiMajor: axis(1), semiMinor: axis(-1), angle },
    1e-9,
  );
  expect(ellipseFromMoments(grid('#.. .#. ..#'))).toEqual({ ok: false, reason: 'degenerate' });
});

describe('ellipseMaskIoU', () => {
  it('equals a count of pixels', () => {
    for (let seed = 0; seed < 60; seed++) {
      const size = { width: 60 + seed, height: 130 - seed };
      const [ellipse, mask] = [randomFruit(seededRandom(seed)), noise(size, seed, seed / 59)];
      const inside = drawn(ellipse, size).data;
      const count = (join) => inside.reduce((sum, value, at) => sum + join(value, mask.data[at]), 0);
      expect(ellipseMaskIoU(ellipse, mask)).toBe(count((a, b) => a & b) / count((a, b) => a | b));
    }
  });

  it('counts what lies beyond the frame only if the frame is outline', () => {
    const half = { ...FRUIT, center: { x: -0.5, y: 80 } };
    expect(ellipseMaskIoU(half, drawn(half))).toBe(1);
    expect(ellipseMaskIoU(half, drawn(half), { frame: 'outline' })).toBeCloseTo(0.5, 2);
  });
});

describe('findOutlines', () => {
  const sorted = (outlines) =>
    outlines
      .map((points) => points.map((point) => point.map((value) => value.toFixed(4)).join()).sort())
      .sort();

  it("has the points of scikit-image's marching squares", () => {
    const { values, level, outlines } = reference;
    for (const Kind of [Float32Array, Float64Array, Uint8Array]) {
      const found = findOutlines(ndarray(Kind.from(values.flat()), [values.length, values[0].length]), {
        level,
      });
      expect(sorted(found.map(({ points }) => rowsOf(points)))).toEqual(sorted(outlines));
    }
  });

  it('lets a fit recover a small fruit from probabilities to a twentieth of a pixel', () => {
    const truth = { center: { x: 12.3, y: 11.8 }, semiMajor: 8, semiMinor: 5, angle: 2 };
    const map = new Float32Array(25 * 25).map(
      (_, at) => 1 / (1 + Math.exp(ellipses.ellipseDistance(truth, { x: at % 25, y: Math.floor(at / 25) }))),
    );
    expectEllipse(fitEllipse(findOutlines(ndarray(map, [25, 25]))[0].points).ellipse, truth, 0.05);
  });

  it('fills back to the mask', () => {
    fc.assert(
      fc.property(fc.integer(), (seed) => {
        const size = { width: 13, height: 9 };
        const mask = noise(size, seed);
        const bright = ndarray(
          mask.data.map((value) => 255 * value),
          mask.shape,
        );
        const rings = findOutlines(bright, { frame: 'outline' }).map(({ points }) => points);
        expect(polygonToMask(rings, size).data).toEqual(mask.data);
      }),
    );
  });

  it('leaves out the frame, and refuses NaN', () => {
    expect(rowsOf(findOutlines(grid('#. ..'))[0].points)).toEqual([
      [0.5, 0],
      [0, 0.5],
    ]);
    expectRefusal(() => findOutlines(ndarray([0, NaN], [1, 2])), /finite numbers, got NaN/);
    expectRefusal(() => findOutlines(grid('#.'), 0.3), /options/);
  });
});
