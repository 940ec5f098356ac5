import { describe, expect, it } from 'vitest';
import * as morphology from '../../src/morphology/index.js';
import { cv, withMats } from '../support/opencv.js';
import { maskOf } from '../support/synthetic.js';
import { dice, isSame, randomMask, seeds } from './masks.js';

const { connectedComponents, distanceTransform, findContours, structuringElement } = morphology;
const SHAPES = { rect: cv.MORPH_RECT, ellipse: cv.MORPH_ELLIPSE, cross: cv.MORPH_CROSS };
const OPERATIONS = {
  erode: cv.MORPH_ERODE,
  dilate: cv.MORPH_DILATE,
  opening: cv.MORPH_OPEN,
  closing: cv.MORPH_CLOSE,
  gradient: cv.MORPH_GRADIENT,
  topHat: cv.MORPH_TOPHAT,
  blackHat: cv.MORPH_BLACKHAT,
};

const BORDERS = {
  ignore: [cv.BORDER_CONSTANT, cv.morphologyDefaultBorderValue()],
  background: [cv.BORDER_CONSTANT, new cv.Scalar(0)],
  foreground: [cv.BORDER_CONSTANT, new cv.Scalar(255)],
  replicate: [cv.BORDER_REPLICATE],
  reflect: [cv.BORDER_REFLECT],
  mirror: [cv.BORDER_REFLECT_101],
};

/** Standard and ragged kernels, some wider than a word and than the mask, with any anchor and border. */
function randomOptions(seed) {
  const roll = dice(~seed);
  const [width, height] = roll(10) ? [1 + roll(7), 1 + roll(7)] : [1 + roll(80), 1 + roll(20)];
  const shape = Object.keys(SHAPES)[roll(4)];
  const kernel = shape ? structuringElement(shape, width, height) : maskOf(width, height, () => roll(2));
  kernel.set(roll(height), roll(width), 1);
  const anchor = roll(2) ? { x: roll(width), y: roll(height) } : undefined;
  const border = Object.keys(BORDERS)[roll(9)];
  // OpenCV repeats a full rectangle by enlarging it, which reflects the input once and not every time.
  const isReflected = border === 'reflect' || border === 'mirror';
  const iterations = isReflected && !kernel.data.includes(0) ? 1 : [1, 1, 2, 3][roll(4)];
  return { kernel, anchor, border, iterations };
}

/** `scale` is 255 for masks, as OpenCV's own masks are of 0 and 255. */
function equalsMorphologyEx(actual, input, operation, options, scale) {
  const { kernel, anchor = { x: -1, y: -1 }, iterations, border = 'ignore' } = options;
  const scaled = ({ data, shape }) => ({ data: data.map((value) => scale * value), shape });
  return withMats([scaled(input), kernel], (out, source, element) => {
    cv.morphologyEx(source, out, operation, element, anchor, iterations, ...BORDERS[border]);
    return isSame(scaled(actual).data, out.data);
  });
}

describe('beside OpenCV', () => {
  it.each(Object.keys(SHAPES))('makes the same %s kernels', (shape) => {
    const differing = seeds(40 * 40).filter((seed) => {
      const size = { width: 1 + (seed % 40), height: 1 + Math.floor(seed / 40) };
      const expected = cv.getStructuringElement(SHAPES[shape], size);
      const same = isSame(structuringElement(shape, size.width, size.height).data, expected.data);
      expected.delete();
      return !same;
    });
    expect(differing).toEqual([]);
  });

  it.each(Object.entries(OPERATIONS))('%s gives the same pixels', (name, operation) => {
    const differing = seeds(1000).filter((index) => {
      const seed = 1000 * operation + index;
      const [mask, options] = [randomMask(seed), randomOptions(seed)];
      return !equalsMorphologyEx(morphology[name](mask, options), mask, operation, options, 255);
    });
    expect(differing).toEqual([]);
  });

  it.each(Object.entries(OPERATIONS))('%sGray gives the same pixels', (name, operation) => {
    const differing = seeds(300).filter((index) => {
      const seed = 300 * operation + index;
      const [roll, options] = [dice(seed), randomOptions(seed)];
      const image = maskOf(1 + roll(40), 1 + roll(20), () => roll(256));
      return !equalsMorphologyEx(morphology[`${name}Gray`](image, options), image, operation, options, 1);
    });
    expect(differing).toEqual([]);
  });

  it('findContours gives the same points in the same order, with the same parents', () => {
    const differing = seeds(3000).filter((seed) => {
      const mask = randomMask(seed);
      const actual = findContours(mask).map((contour) => ({
        ...contour,
        points: contour.points.data.join(),
      }));
      return !isSame(describeTree(actual), describeTree(referenceContours(mask)));
    });
    expect(differing).toEqual([]);
  });

  it.each([4, 8])('connectedComponents gives the same %i-connected labels and figures', (connectivity) => {
    const differing = seeds(2000).filter((seed) => {
      const mask = randomMask(seed);
      const { labels, components } = connectedComponents(mask, { connectivity });
      const expected = referenceComponents(mask, connectivity);
      const figures = components.flatMap(({ area, box, centroid }) => [
        ...[box.x1, box.y1, box.x2 - box.x1, box.y2 - box.y1, area],
        ...[centroid.x, centroid.y],
      ]);
      return !isSame(labels.data, expected.labels) || !isSame(figures, expected.figures);
    });
    expect(differing).toEqual([]);
  });

  it('distanceTransform agrees within 0.0001 px', () => {
    const differing = seeds(2000).filter((seed) => {
      const mask = randomMask(seed);
      const { data } = distanceTransform(mask);
      if (!mask.data.includes(0)) return data.some(Number.isFinite);
      return withMats([mask], (out, source) => {
        cv.distanceTransform(source, out, cv.DIST_L2, cv.DIST_MASK_PRECISE);
        return !out.data32F.every((distance, at) => Math.abs(distance - data[at]) < 1e-4);
      });
    });
    expect(differing).toEqual([]);
  });
});

/** The contours in an order of their own, each with its parent's points. */
function describeTree(contours) {
  const start = (index) => contours[index]?.points.slice(0, 60);
  return contours.map(({ points, isHole, parent }) => `${points} ${isHole} in ${start(parent)}`).sort();
}

function referenceContours(mask) {
  return withMats([mask], (hierarchy, source) => {
    const found = new cv.MatVector();
    cv.findContours(source, found, hierarchy, cv.RETR_TREE, cv.CHAIN_APPROX_NONE);
    const links = hierarchy.data32S;
    const isHole = (index) => links[4 * index + 3] >= 0 && !isHole(links[4 * index + 3]);
    const contours = seeds(found.size()).map((index) => {
      const contour = found.get(index);
      const points = contour.data32S.join();
      contour.delete();
      return { points, isHole: isHole(index), parent: links[4 * index + 3] };
    });
    found.delete();
    return contours;
  });
}

/** OpenCV numbers 8-connected objects by 2×2 blocks, so its labels are put into reading order. */
function referenceComponents(mask, connectivity) {
  return withMats([mask, mask, mask], (labels, source, stats, centroids) => {
    cv.connectedComponentsWithStats(source, labels, stats, centroids, connectivity, cv.CV_32S);
    const order = [...new Set([0, ...labels.data32S])];
    const ranks = new Map(order.map((label, rank) => [label, rank]));
    const [boxes, centers] = [stats.data32S, centroids.data64F];
    return {
      labels: labels.data32S.map((label) => ranks.get(label)),
      figures: order
        .slice(1)
        .flatMap((id) => [...boxes.subarray(5 * id, 5 * id + 5), ...centers.subarray(2 * id, 2 * id + 2)]),
    };
  });
}
