import fc from 'fast-check';
import ndarray from 'ndarray';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import * as checks from '../../src/core/checks.js';
import { invalidArgument } from '../../src/core/errors.js';
import { byteGrid, floatGrid } from '../../src/core/grid.js';
import { imagePixels } from '../../src/core/pixels.js';
import { flatPoints } from '../../src/core/points.js';
import { seededRandom } from '../../src/core/random.js';
import { anyLayout, expectRefusal, laidOut } from './helpers.js';

const counting = (shape, Kind = Uint8Array) =>
  ndarray(
    new Kind(shape.reduce((a, b) => a * b)).map((_, i) => i),
    shape,
  );
const side = fc.integer({ min: 1, max: 6 });

describe('any layout gives the dense elements', () => {
  it('of a grid', () => {
    fc.assert(
      fc.property(side, side, anyLayout, (height, width, layout) => {
        const array = counting([height, width]);
        const view = laidOut(array, layout);
        expect(byteGrid('mask', view)).toEqual({ data: array.data, width, height });
        expect(floatGrid('map', view).data).toEqual(Float32Array.from(array.data));
      }),
    );
  });

  it('of an image', () => {
    fc.assert(
      fc.property(side, side, fc.constantFrom(1, 3, 4), anyLayout, (height, width, channels, layout) => {
        const array = counting([height, width, channels]);
        const { data, rowStride } = imagePixels('image', laidOut(array, layout));
        const length = width * channels;
        expect(array.data.map((_, i) => data[Math.floor(i / length) * rowStride + (i % length)])).toEqual(
          array.data,
        );
      }),
    );
  });

  it('of points', () => {
    fc.assert(
      fc.property(
        side,
        fc.constantFrom(Int32Array, Float32Array, Float64Array),
        anyLayout,
        (count, Kind, layout) => {
          const array = counting([count, 2], Kind);
          expect(flatPoints('points', laidOut(array, layout))).toEqual(Float64Array.from(array.data));
        },
      ),
    );
  });
});

describe('bytes', () => {
  it('are not copied when dense, or when an image is only cropped', () => {
    const image = counting([4, 5, 3]);
    expect(imagePixels('image', image.lo(1, 1).hi(2, 2)).data.buffer).toBe(image.data.buffer);
    expect(byteGrid('mask', { data: image.data, shape: [6, 10] }).data.buffer).toBe(image.data.buffer);
  });

  it.each([
    ['Buffer', Buffer.from([9, 1, 2, 3, 4]).subarray(1)],
    ['Uint8ClampedArray', Uint8ClampedArray.of(1, 2, 3, 4)],
    ['another realm', runInNewContext('Uint8Array.of(1, 2, 3, 4)')],
  ])('may come from %s', (_, data) => {
    expect(byteGrid('mask', { data, shape: [2, 2] }).data).toEqual(Uint8Array.of(1, 2, 3, 4));
    expect(imagePixels('image', { data, width: 1, height: 1 })).toMatchObject({ channels: 4, rowStride: 4 });
  });
});

describe('refuses', () => {
  const data = new Uint8Array(12);
  it.each([
    [undefined, /mask: expected a \[height, width\] array.*got undefined/],
    [[[0, 1]], /got \[Array\]/],
    [{ data: new Float32Array(4), shape: [2, 2] }, /got Float32Array data of shape \[2,2\]/],
    [{ data, shape: [2, 2, 3] }, /shape \[2,2,3\]/],
    [{ data, shape: [2, 1.5] }, /shape \[2,1.5\]/],
    [{ data, shape: [4, 4] }, /mask.data: expected elements 0 to 15/],
    [{ data, shape: [3, 4], stride: [-4, 1] }, /elements -8 to 3/],
    [{ data, shape: [3, 4], stride: [4] }, /mask.stride/],
  ])('the mask %#', (mask, message) => expectRefusal(() => byteGrid('mask', mask), message));

  it.each([
    [null, /image: expected \{ data, width, height \}/],
    ['photo.jpg', /got "photo.jpg"/],
    [{ data, width: 5, height: 1 }, /1, 3 or 4 bytes for each of 5×1/],
    [{ data, width: 3, height: 1, channels: 3 }, /9 bytes for 3×1×3/],
    [{ data, width: 1, height: 2, rowStride: 6 }, /image.channels/],
    [
      { data, width: 2, height: 2, channels: 3, rowStride: 5 },
      /rowStride: expected an integer of at least 6/,
    ],
    [{ data, width: 2, height: 2, order: 'BGR' }, /image.order/],
    [{ data, width: NaN, height: 2 }, /image.width/],
    [{ data, shape: [3, 2, 2] }, /image channels/],
  ])('the image %#', (image, message) => expectRefusal(() => imagePixels('image', image), message));

  it.each([
    [
      [
        { x: 0, y: 0 },
        { x: NaN, y: 0 },
      ],
      /points\[1\]/,
    ],
    [[[1, 2]], /points\[0\]: expected a point/],
    [[{ x: '1', y: 2 }], /x: "1"/],
    [{ data: [0, Infinity], shape: [1, 2] }, /y: Infinity/],
    [{ data, shape: [4, 3] }, /\[n, 2\]/],
    [new Float64Array(4), /Float64Array of length 4/],
  ])('the points %#', (points, message) => expectRefusal(() => flatPoints('points', points), message));

  it('big integers as a map', () => {
    expectRefusal(() => floatGrid('map', { data: new BigInt64Array(1), shape: [1, 1] }), /BigInt64Array/);
  });

  it('input past a limit, before copying it', () => {
    const huge = { data, shape: [1e6, 1e6], stride: [0, 0] };
    expectRefusal(() => byteGrid('mask', huge), /at most 268435456 pixels/, 'LIMIT_EXCEEDED');
    expectRefusal(() => imagePixels('image', huge), /pixels/, 'LIMIT_EXCEEDED');
    expectRefusal(() => flatPoints('points', { ...huge, shape: [1e9, 2] }), /points/, 'LIMIT_EXCEEDED');
  });

  it('numbers, boxes and options that are not what they should be', () => {
    expectRefusal(() => checks.checkNumber('n', 2, 0, 1), /^n: expected a finite number from 0 to 1, got 2$/);
    expectRefusal(() => checks.checkInteger('n', 0.5), /an integer, got 0.5/);
    expectRefusal(() => checks.checkBox('box', { x1: 2, y1: 0, x2: 1, y2: 1 }), /x1 <= x2.*x1: 2/);
    for (const options of [0.3, 'nearest', null, [1], counting([1, 1])]) {
      expectRefusal(() => checks.checkOptions(options), /named options/);
    }
  });
});

it('describes any value in an error without throwing', () => {
  fc.assert(
    fc.property(fc.anything({ withBigInt: true, withNullPrototype: true, withTypedArray: true }), (value) => {
      expect(invalidArgument('x', 'y', value).message).toMatch(/^x: expected y, got ./s);
    }),
  );
});

it('draws the same evenly spread numbers from the same seed', () => {
  const draw = (seed) => Array.from({ length: 4000 }, seededRandom(seed));
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
  for (let tenth = 0; tenth < 10; tenth++) {
    const count = draw(1).filter((value) => Math.floor(10 * value) === tenth).length;
    expect(Math.abs(count - 400)).toBeLessThan(70);
  }
});
