import ndarray from 'ndarray';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import * as images from '../../src/image/index.js';
import { cv } from '../support/opencv.js';
import pillow from './fixtures/pillow.json';
import { noiseImage, photoLike } from './photos.js';

/** What OpenCV writes to `out`, given a copy of the image. */
function openCv({ data, shape: [height, width, channels = 1] }, run) {
  const [source, out] = [cv.matFromArray(height, width, cv[`CV_8UC${channels}`], data), new cv.Mat()];
  run(source, out);
  const result = out.data.slice();
  [source, out].forEach((mat) => mat.delete());
  return result;
}

function largestDifference(a, b) {
  let largest = a.length === b.length ? 0 : Infinity;
  for (let i = 0; i < a.length; i++) largest = Math.max(largest, Math.abs(a[i] - b[i]));
  return largest;
}

/** Any sizes, and whole factors either way. */
function randomResize(seed) {
  const random = seededRandom(seed);
  const side = (most) => 1 + Math.floor(most * random());
  const [small, factor] = [{ width: side(20), height: side(20) }, side(5)];
  const large =
    seed % 2
      ? { width: side(90), height: side(90) }
      : { width: factor * small.width, height: factor * small.height };
  const [from, size] = random() < 0.7 ? [large, small] : [small, large];
  return { image: noiseImage(from, [1, 3, 4][seed % 3], seed), size };
}

describe('resize', () => {
  it.each([
    ['nearest', 0],
    ['linear', 1],
    ['area', 2],
  ])("%s is within %i levels of OpenCV's on 1,000 images of noise", (interpolation, tolerance) => {
    for (let seed = 0; seed < 1000; seed++) {
      const { image, size } = randomResize(seed);
      const flag = cv[`INTER_${interpolation.toUpperCase()}`];
      const expected = openCv(image, (source, out) => cv.resize(source, out, size, 0, 0, flag));
      const { data } = images.resize(image, size, { interpolation });
      expect(largestDifference(data, expected), `seed ${seed}`).toBeLessThanOrEqual(tolerance);
    }
  });

  it.each([5.5, 9.1, 15.9])("area is within 2 levels of OpenCV's when it shrinks %d times", (factor) => {
    const image = noiseImage({ width: Math.floor(13 * factor), height: Math.floor(7 * factor) }, 4, 1);
    const size = { width: 13, height: 7 };
    const expected = openCv(image, (source, out) => cv.resize(source, out, size, 0, 0, cv.INTER_AREA));
    expect(
      largestDifference(images.resize(image, size, { interpolation: 'area' }).data, expected),
    ).toBeLessThanOrEqual(2);
  });

  it("equals Pillow's", () => {
    const frame = ({ base64, width, height }) => ({ data: Buffer.from(base64, 'base64'), width, height });
    for (const source of pillow.images) {
      for (const { interpolation, ...expected } of source.resized) {
        const { data } = images.resize(frame(source), expected, { interpolation });
        expect(largestDifference(data, frame(expected).data), `${interpolation} ${expected.width}`).toBe(0);
      }
    }
  });
});

describe('colours', () => {
  // Every fifth level of each channel, with all their ties, and then noise.
  const lattice = new Uint8Array(3 * 52 ** 3).map((_, i) => 5 * (Math.floor(i / 3 / 52 ** (i % 3)) % 52));
  const samples = [ndarray(lattice, [52, 52 * 52, 3]), noiseImage({ width: 301, height: 200 }, 4, 1)];

  it.each([
    ['toGray', 'GRAY', 0],
    ['toHsv', 'HSV', 0],
    ['toLab', 'Lab', 3],
  ])("%s is within the tolerance of OpenCV's %s: %i", (name, space, tolerance) => {
    for (const image of samples) {
      const expected = openCv(image, (source, out) => cv.cvtColor(source, out, cv[`COLOR_RGB2${space}`]));
      expect(largestDifference(images[name](image).data, expected)).toBeLessThanOrEqual(tolerance);
    }
  });

  it('converts a view with very long rows as it does a copy', () => {
    const view = noiseImage({ width: 9001, height: 3 }, 4, 1).hi(3, 8999, 4);
    expect(largestDifference(images.toHsv(view).data, images.toHsv(images.pad(view, 0)).data)).toBe(0);
  });

  it("toLab is within a level of OpenCV's floating-point Lab", () => {
    const source = cv.matFromArray(
      1,
      52 ** 3,
      cv.CV_32FC3,
      Float32Array.from(lattice, (level) => level / 255),
    );
    cv.cvtColor(source, source, cv.COLOR_RGB2Lab);
    const exact = source.data32F.map((value, i) => (i % 3 ? value + 128 : 2.55 * value));
    source.delete();
    expect(largestDifference(images.toLab(samples[0]).data, exact)).toBeLessThan(1.2);
  });

  it("inRange equals OpenCV's", () => {
    const bounds = [
      [40, 0, 100],
      [200, 125, 255],
    ];
    const mats = bounds.map((levels) => cv.matFromArray(3, 1, cv.CV_8U, levels));
    const expected = openCv(samples[0], (source, out) => cv.inRange(source, ...mats, out)).map(Math.sign);
    mats.forEach((mat) => mat.delete());
    expect(largestDifference(images.inRange(samples[0], ...bounds).data, expected)).toBe(0);
  });
});

it("threshold equals OpenCV's at every level", () => {
  const gray = noiseImage({ width: 41, height: 31 }, 1, 1);
  for (let level = -1.5; level < 257; level += 0.5) {
    const invert = level % 3 === 0;
    const kind = invert ? cv.THRESH_BINARY_INV : cv.THRESH_BINARY;
    const expected = openCv(gray, (source, out) => cv.threshold(source, out, level, 1, kind));
    expect(largestDifference(images.threshold(gray, level, { invert }).data, expected)).toBe(0);
  }
});

it("otsuLevel equals OpenCV's", () => {
  const flat = ndarray(new Uint8Array(6).fill(9), [2, 3]);
  const grays = Array.from({ length: 200 }, (_, seed) =>
    photoLike({ width: 10 + seed, height: 21 }, 1, seed),
  );
  for (const gray of [flat, ...grays]) {
    openCv(gray, (source, out) =>
      expect(images.otsuLevel(gray)).toBe(cv.threshold(source, out, 0, 1, cv.THRESH_OTSU)),
    );
  }
});

it("letterbox is within a level of OpenCV's resize and border", () => {
  const photo = photoLike({ width: 200, height: 113 }, 3, 1);
  const expected = openCv(photo, (source, out) => {
    cv.resize(source, source, { width: 62, height: 35 });
    cv.copyMakeBorder(source, out, 13, 14, 0, 0, cv.BORDER_CONSTANT, new cv.Scalar(114, 114, 114));
  });
  expect(
    largestDifference(images.letterbox(photo, { width: 62, height: 62 }).image.data, expected),
  ).toBeLessThanOrEqual(1);
});
