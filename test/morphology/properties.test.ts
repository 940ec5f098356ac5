import fc from 'fast-check';
import ndarray from 'ndarray';
import { describe, expect, it } from 'vitest';
import { polygonToMask } from '../../src/geometry/polygon-to-mask.js';
import * as morphology from '../../src/morphology/index.js';
import { rowsOf } from '../support/grids.js';
import { maskOf } from '../support/synthetic.js';
import { anyMask, dice, isSame, MASK_OPERATIONS } from './masks.js';

const { closing, connectedComponents, dilate, erode, findContours, opening, skeletonize } = morphology;
const oddSide = fc.nat(5).map((radius) => 2 * radius + 1);
const symmetric = fc
  .tuple(fc.constantFrom('rect', 'ellipse', 'cross'), oddSide, oddSide)
  .map((shape) => ({ kernel: morphology.structuringElement(...shape) }));

const mapped = (mask, change) => ndarray(mask.data.map(change), mask.shape);
const not = (mask) => mapped(mask, (value) => 1 - value);
const isWithin = (inner, outer) => inner.data.every((value, at) => !value || outer.data[at]);
const holds = (...property) => fc.assert(fc.property(...property), { numRuns: 200 });

describe('for any mask', () => {
  it('erosion and dilation are duals, and so are opening and closing', () => {
    holds(anyMask, symmetric, (mask, options) => {
      expect(isSame(erode(mask, options).data, not(dilate(not(mask), options)).data)).toBe(true);
      expect(isSame(opening(mask, options).data, not(closing(not(mask), options)).data)).toBe(true);
    });
  });

  it.each(['opening', 'closing', 'openingGray', 'closingGray', 'fillHoles', 'keepLargest', 'skeletonize'])(
    '%s changes nothing the second time',
    (name) => {
      holds(anyMask, symmetric, (mask, options) => {
        const once = morphology[name](mask, options);
        return isSame(morphology[name](once, options).data, once.data);
      });
    },
  );

  it('opening only removes, and closing only adds', () => {
    holds(
      anyMask,
      symmetric,
      (mask, options) => isWithin(opening(mask, options), mask) && isWithin(mask, closing(mask, options)),
    );
  });

  it('counting the frame as background gives the distances of a padded mask', () => {
    holds(anyMask, (mask) => {
      const [height, width] = mask.shape;
      const padded = maskOf(
        width + 2,
        height + 2,
        (x, y) => x > 0 && y > 0 && x <= width && y <= height && mask.get(y - 1, x - 1),
      );
      const expected = morphology.distanceTransform(padded).lo(1, 1).hi(height, width);
      const actual = morphology.distanceTransform(mask, { border: 'background' });
      return isSame(actual.data, rowsOf(expected).flat());
    });
  });

  it('its contours, filled in order, give it back', () => {
    holds(anyMask, (mask) => {
      const [height, width] = mask.shape;
      const drawn = maskOf(width, height, () => 0);
      for (const { points, isHole } of findContours(mask)) {
        const inside = polygonToMask(points, { width, height }).data;
        for (let at = 0; at < inside.length; at++) if (inside[at]) drawn.data[at] = isHole ? 0 : 1;
        for (let i = 0; i < points.shape[0]; i++) drawn.set(points.get(i, 1), points.get(i, 0), 1);
      }
      return isSame(drawn.data, mask.data);
    });
  });

  it('the skeleton lies inside it, with as many objects and holes', () => {
    const kindsOf = (mask) =>
      findContours(mask)
        .map(({ isHole }) => isHole)
        .sort();
    holds(anyMask, (mask) => {
      const skeleton = skeletonize(mask);
      return isWithin(skeleton, mask) && isSame(kindsOf(skeleton), kindsOf(mask));
    });
  });

  it('splitTouching labels every pixel in connected parts, and cuts nothing if no neck counts', () => {
    holds(anyMask, (mask) => {
      const { labels, components } = morphology.splitTouching(mask, { maxNeck: 1, minRadius: 0 });
      const pieces = components.slice(0, 3).map((_, index) => {
        const part = mapped(mask, (_, at) => labels.data[at] === index + 1);
        return connectedComponents(part).components;
      });
      expect(pieces.flat()).toEqual(components.slice(0, 3));
      expect(isSame(labels.data.map(Math.sign), mask.data)).toBe(true);
      const whole = morphology.splitTouching(mask, { maxNeck: 0 });
      expect(isSame(whole.labels.data, connectedComponents(mask).labels.data)).toBe(true);
    });
  });
});

/** The same pixels, stored in other ways among other bytes. */
function viewsOf(mask) {
  const [height, width] = mask.shape;
  const canvas = (...shape) => ndarray(new Uint8Array(shape[0] * shape[1]).fill(7), shape);
  const views = [
    canvas(height + 3, width + 5)
      .lo(1, 3)
      .hi(height, width),
    canvas(width, height).transpose(1, 0),
    canvas(height, 2 * width).step(-1, -2),
    ndarray(Buffer.alloc(width * height + 4, 7).subarray(1), mask.shape, [width, 1], 2),
    ndarray(new Uint8ClampedArray(width * height), mask.shape),
  ];
  for (const view of views)
    mask.data.forEach((value, at) => view.set(Math.floor(at / width), at % width, value));
  return [...views, structuredClone(views[1])];
}

describe.each(Object.keys(MASK_OPERATIONS))('%s', (name) => {
  const summary = (mask) =>
    JSON.stringify(MASK_OPERATIONS[name](mask), (_, value) =>
      ArrayBuffer.isView(value) ? value.join() : value,
    );

  it('gives the same for any view, and leaves it unchanged', () => {
    const property = fc.property(anyMask, (mask) => {
      const expected = summary(mask);
      return viewsOf(mask).every((view) => {
        const before = Uint8Array.from(view.data);
        return summary(view) === expected && isSame(view.data, before);
      });
    });
    fc.assert(property, { numRuns: 10 });
  });

  if (name.endsWith('Gray')) return;
  it('takes every nonzero byte for foreground', () => {
    const property = fc.property(anyMask, fc.integer().map(dice), (mask, roll) => {
      return summary(mapped(mask, (value) => value && 1 + roll(255))) === summary(mask);
    });
    fc.assert(property, { numRuns: 10 });
  });
});
