import fc from 'fast-check';
import ndarray from 'ndarray';
import { describe, expect, it } from 'vitest';
import * as images from '../../src/image/index.js';
import { INTERPOLATIONS } from '../../src/image/resize.js';
import { expectRefusal } from '../core/helpers.js';
import { noiseImage } from './photos.js';

const { imagesToTensor, letterbox, letterboxTransform, unletterboxBox, unletterboxPoint, writeTensor } =
  images;
const YOLO = { width: 640, height: 640 };
const side = fc.integer({ min: 1, max: 12 });
const anySize = fc.record({ width: side, height: side });

describe('letterboxTransform', () => {
  it.each([
    ['rounds half to even, down', { width: 1280, height: 721 }, {}, [0, 140, 640, 500]],
    ['rounds half to even, up', { width: 1280, height: 723 }, {}, [0, 139, 640, 501]],
    ['gives the odd pixel to the far side', { width: 639, height: 640 }, {}, [0, 0, 639, 640]],
    ['aligns top left', { width: 1280, height: 720 }, { align: 'top-left' }, [0, 0, 640, 360]],
    ['pads to a stride', { width: 1280, height: 720 }, { stride: 32 }, [0, 12, 640, 372]],
    ['enlarges up to a side', { width: 40, height: 20 }, { enlarge: 80 }, [280, 300, 360, 340]],
    ['leaves a small image small', { width: 40, height: 20 }, { enlarge: false }, [300, 310, 340, 330]],
    ['keeps a sliver', { width: 9000, height: 1 }, {}, [0, 319, 640, 320]],
  ])('%s', (_, source, options, edges) => {
    expect(Object.values(letterboxTransform(source, YOLO, options).content)).toEqual(edges);
  });

  it('inverts with the pads that were applied', () => {
    const transform = letterboxTransform({ width: 1280, height: 721 }, YOLO);
    expect(unletterboxBox({ x1: 10, y1: 0, x2: 20, y2: 320 }, transform)).toEqual({
      x1: 20,
      y1: 0,
      x2: 40,
      y2: 360.5,
    });
    expect(unletterboxPoint({ x: 0, y: 319.5 }, transform)).toEqual({ x: 0.5, y: 360 });
  });
});

it('a tensor holds the letterboxed image, normalised, in any format', () => {
  const anyOptions = fc.record({
    layout: fc.constantFrom('nchw', 'nhwc'),
    order: fc.constantFrom('rgb', 'bgr'),
    type: fc.constantFrom('float32', 'uint8'),
    channels: fc.constantFrom(1, 3),
    interpolation: fc.constantFrom(...INTERPOLATIONS),
  });
  fc.assert(
    fc.property(anySize, anySize, fc.constantFrom(1, 3, 4), anyOptions, (from, size, depth, options) => {
      const { layout, order, type, channels, interpolation } = options;
      const image = noiseImage(from, depth, 1);
      const [mean, std] = [
        [0.1, 0.2, 0.3],
        [0.5, 0.6, 0.7],
      ].map((values) => values.slice(0, channels));
      const { tensor } = imagesToTensor([noiseImage(size, 3, 2), image], size, {
        ...options,
        fit: 'letterbox',
        mean,
        std,
      });
      const boxed = letterbox(image, size, { interpolation }).image;
      const levels = channels === 1 ? images.toGray(boxed) : boxed;
      const slot = ndarray(tensor.data, tensor.dims).pick(1);
      const values = layout === 'nchw' ? slot.transpose(1, 2, 0) : slot;
      expect(values.shape).toEqual([size.height, size.width, channels]);
      for (let i = 0; i < values.size; i++) {
        const [y, x, c] = [
          i % size.height,
          Math.floor(i / size.height) % size.width,
          Math.floor(i / size.height / size.width),
        ];
        const level = levels.get(y, x, order === 'bgr' ? 2 - c : c);
        if (
          Math.abs(values.get(y, x, c) - (type === 'uint8' ? level : (level / 255 - mean[c]) / std[c])) > 1e-6
        )
          return false;
      }
      return true;
    }),
    { numRuns: 400 },
  );
});

describe('writeTensor', () => {
  const image = { data: Uint8Array.of(10, 20, 30), width: 1, height: 1 };
  const tensorOf = (...dims) => ({
    type: 'float32',
    data: new Float32Array(dims.reduce((a, b) => a * b)).fill(-1),
    dims,
  });

  it('overwrites its whole slot and no other', () => {
    const tensor = tensorOf(2, 3, 1, 2);
    const transform = letterboxTransform(image, { width: 2, height: 1 });
    writeTensor(image, tensor, { slot: 1, transform, scale: 1, order: 'bgr', fill: [1, 2, 3] });
    expect([...tensor.data]).toEqual([-1, -1, -1, -1, -1, -1, 30, 3, 20, 2, 10, 1]);
  });

  it('refuses a tensor, slot, format or transform that does not fit', () => {
    const tensor = tensorOf(1, 3, 2, 2);
    expectRefusal(() => writeTensor(image, tensorOf(1, 2, 2, 3)), /\[batch, 1 or 3, height, width\]/);
    expectRefusal(() => writeTensor(image, { ...tensor, data: new Float32Array(5) }), /length 12/);
    expectRefusal(() => writeTensor(image, tensor, { slot: 1 }), /slot/);
    expectRefusal(() => writeTensor(image, tensor, { std: [1, 0, 1] }), /std/);
    expectRefusal(() => writeTensor(image, tensor, { mean: [0, NaN, 0] }), /mean/);
    expectRefusal(
      () => writeTensor(image, tensor, { transform: letterboxTransform(image, YOLO) }),
      /transform.size/,
    );
    expect(new Set(tensor.data)).toEqual(new Set([-1]));
  });
});

it('imagesToTensor makes an empty batch of no images', () => {
  expect(imagesToTensor([], YOLO)).toEqual({
    tensor: { type: 'float32', data: new Float32Array(0), dims: [0, 3, 640, 640] },
    transforms: [],
  });
});
