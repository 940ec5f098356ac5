import fc from 'fast-check';
import ndarray from 'ndarray';
import ops from 'ndarray-ops';
import { describe, expect, it } from 'vitest';
import * as images from '../../src/image/index.js';
import { INTERPOLATIONS } from '../../src/image/resize.js';
import { anyLayout, expectRefusal, laidOut } from '../core/helpers.js';
import { grid, rowsOf } from '../support/grids.js';
import { noiseImage } from './photos.js';

const { crop, excessGreen, inRange, pad, resize, threshold, toGray, toHsv, toLab } = images;
const BOX = { x1: -1, y1: 0.5, x2: 3.2, y2: 3 };
const SIZE = { width: 4, height: 3 };
const pixels = (...colors) => ndarray(Uint8Array.from(colors.flat()), [1, colors.length, 3]);

function elements(array) {
  const copy = ndarray(new Float32Array(array.size), array.shape);
  if (array.size > 0) ops.assign(copy, array);
  return { shape: array.shape, data: copy.data };
}

const OPERATIONS = {
  ...Object.fromEntries(
    INTERPOLATIONS.map((interpolation) => [interpolation, (image) => resize(image, SIZE, { interpolation })]),
  ),
  crop: (image) => crop(image, BOX),
  'filled crop': (image) => crop(image, BOX, { fill: [1, 2, 3] }),
  pad: (image) => pad(image, 2, { fill: [1, 2, 3] }),
  letterbox: (image) => images.letterbox(image, SIZE, { fill: [1, 2, 3] }).image,
  tensor: (image) =>
    ndarray(
      images.imagesToTensor([image], SIZE, { fit: 'letterbox', fill: [1, 2, 3], mean: [0.1, 0.2, 0.3] })
        .tensor.data,
    ),
  'grey tensor': (image) => ndarray(images.imagesToTensor([image], SIZE, { channels: 1 }).tensor.data),
  inRange: (image) => inRange(image, [0, 50, 200], [200, 255, 150]),
  toGray,
  toHsv,
  toLab,
  excessGreen,
};
const anyImage = fc
  .tuple(fc.constantFrom(1, 2, 8, 9), fc.constantFrom(1, 2, 6, 7), fc.constantFrom(3, 4), fc.integer())
  .map(([width, height, channels, seed]) => noiseImage({ width, height }, channels, seed));

describe.each(Object.entries(OPERATIONS))('%s', (_, operation) => {
  it("gives the dense array's result for any view, which it leaves unchanged", () => {
    fc.assert(
      fc.property(anyImage, anyLayout, (image, layout) => {
        const view = laidOut(image, layout);
        const before = view.data.slice();
        expect(elements(operation(view))).toEqual(elements(operation(image)));
        expect(Buffer.compare(view.data, before)).toBe(0);
      }),
      { numRuns: 25 },
    );
  });

  it('gives the same for a BGR frame with padded rows', () => {
    fc.assert(
      fc.property(anyImage, (image) => {
        const [height, width, channels] = image.shape;
        const rowStride = width * channels + 5;
        const data = new Uint8Array(height * rowStride - 5);
        const view = ndarray(data, image.shape, [rowStride, channels, 1]);
        [2, 1, 0, 3]
          .slice(0, channels)
          .forEach((from, to) => ops.assign(view.pick(null, null, to), image.pick(null, null, from)));
        const frame = { data, width, height, channels, rowStride, order: 'bgr' };
        expect(elements(operation(frame))).toEqual(elements(operation(image)));
      }),
      { numRuns: 25 },
    );
  });

  it('refuses what is not an image', () => {
    expectRefusal(() => operation(ndarray(new Float32Array(12), [2, 2, 3])), /image.*Float32Array/);
    expectRefusal(() => operation(undefined), /image/);
  });
});

it('crop shares memory, takes the pixels that a box touches, and fills or cuts off the rest', () => {
  const image = grid('123 456 789');
  expect(crop(image, BOX).data.buffer).toBe(image.data.buffer);
  expect(rowsOf(crop(image, { x1: 1.5, y1: 1, x2: 9, y2: 1.1 }))).toEqual([[5, 6]]);
  expect(rowsOf(crop(image, { x1: -1, y1: 2, x2: 2, y2: 4 }, { fill: 1 }))).toEqual(rowsOf(grid('178 111')));
  expect(crop(image, { x1: 5, y1: 5, x2: 7, y2: 6 }).size).toBe(0);
  expect(rowsOf(crop(image, { x1: 0, y1: -5, x2: 2, y2: -4 }, { fill: 1 }))).toEqual([[1, 1]]);
});

it('pad adds to the named sides, and keeps alpha opaque', () => {
  expect(rowsOf(pad(grid('12'), { top: 1, right: 2 }))).toEqual(rowsOf(grid('.... 12..')));
  expect([
    ...pad({ data: Uint8Array.of(1, 2, 3, 4), width: 1, height: 1 }, { left: 1 }, { fill: 9 }).data,
  ]).toEqual([9, 9, 9, 255, 1, 2, 3, 4]);
});

it('resize keeps a flat image flat, however far it shrinks or grows', () => {
  const flat = ndarray(new Uint8Array(3000).fill(255), [3, 1000]);
  for (const interpolation of INTERPOLATIONS) {
    for (const width of [1, 63, 999, 2500]) {
      expect(new Set(resize(flat, { width, height: 2 }, { interpolation }).data)).toEqual(new Set([255]));
    }
  }
});

it('excessGreen ignores brightness', () => {
  const index = excessGreen(
    pixels([0, 0, 0], [90, 90, 90], [0, 9, 0], [200, 0, 50], [10, 20, 10], [100, 200, 100]),
  );
  expect([...index.data]).toEqual([0, 0, 2, -1, 0.5, 0.5]);
});

it('inRange wraps round for red hues, and takes one level for grey', () => {
  const hsv = toHsv(pixels([255, 0, 40], [255, 40, 0], [0, 255, 0], [255, 240, 240]));
  expect([...inRange(hsv, [170, 100, 0], [10, 255, 255]).data]).toEqual([1, 1, 0, 0]);
  expect([...inRange(grid('1234'), [2], [3]).data]).toEqual([0, 1, 1, 0]);
});

it('threshold compares probabilities as float32', () => {
  for (const Kind of [Float32Array, Float64Array, Array]) {
    expect([...threshold(ndarray(Kind.of(0.2, 0.3, 0.31), [1, 3]), 0.3).data]).toEqual([0, 0, 1]);
  }
});

it('gives an empty result for an empty image', () => {
  const empty = { data: new Uint8Array(0), width: 0, height: 2, channels: 3 };
  for (const name of ['crop', 'inRange', 'toGray', 'toHsv', 'toLab', 'excessGreen'])
    expect(OPERATIONS[name](empty).size).toBe(0);
  expect(resize(empty, empty).size).toBe(0);
});

it('refuses bad arguments', () => {
  const gray = grid('12 34');
  expectRefusal(() => resize(gray, { width: 2.5, height: 2 }), /size.width/);
  expectRefusal(() => resize(gray, SIZE, 'nearest'), /options/);
  expectRefusal(() => resize(gray, SIZE, { interpolation: 'cubic' }), /one of nearest/);
  expectRefusal(() => resize(ndarray(new Uint8Array(0), [0, 0]), SIZE), /at least one pixel/);
  expectRefusal(() => crop(gray, { ...BOX, x2: Infinity }), /box/);
  expectRefusal(() => pad(gray, -1), /padding/);
  expectRefusal(() => pad(gray, 1, { fill: 256 }), /fill/);
  expectRefusal(() => threshold(gray, NaN), /level/);
  expectRefusal(() => threshold(ndarray([Infinity], [1, 1]), 0), /finite numbers/);
  expectRefusal(() => inRange(gray, [0, 0, 0], [1, 1, 1]), /low/);
  expectRefusal(() => inRange(gray, [0], [NaN]), /high\[0\]/);
  for (const convert of [toHsv, toLab, excessGreen]) expectRefusal(() => convert(gray), /3 or 4, for colour/);
});

it('refuses results past the limit on pixels', () => {
  const tall = ndarray(new Uint8Array(1e5), [1e5, 1]);
  expectRefusal(() => resize(tall, { width: 1e5, height: 1e5 }), /pixels/, 'LIMIT_EXCEEDED');
  expectRefusal(() => pad(tall, 1e5), /pixels/, 'LIMIT_EXCEEDED');
});
