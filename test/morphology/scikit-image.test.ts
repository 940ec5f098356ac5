import { describe, expect, it } from 'vitest';
import * as morphology from '../../src/morphology/index.js';
import { maskOf } from '../support/synthetic.js';
import reference from './fixtures/scikit-image.json' with { type: 'json' };
import { isSame } from './masks.js';

function unpacked(base64, [height, width]) {
  const bytes = Buffer.from(base64, 'base64');
  return maskOf(width, height, (x, y) => (bytes[(y * width + x) >> 3] >> ((y * width + x) & 7)) & 1);
}

function labelsOf({ parts, shape }) {
  const masks = parts.map((part) => unpacked(part, shape).data);
  return { data: Int32Array.from(masks[0], (_, at) => 1 + masks.findIndex((mask) => mask[at])), shape };
}

function expectRegions(actual, expected) {
  expect(actual).toHaveLength(expected.length);
  actual.forEach((region, index) => {
    const [area, perimeter, fromRows, major, minor, eccentricity, solidity] = expected[index];
    const errors = [
      region.area - area,
      region.perimeter - perimeter,
      // scikit-image measures from +y towards +x.
      eccentricity > 0.001 ? Math.cos(region.orientation + fromRows) : 0,
      region.majorAxisLength - major,
      region.minorAxisLength - minor,
      region.eccentricity - eccentricity,
      region.solidity - solidity,
    ];
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(1e-6);
  });
}

describe('beside scikit-image', () => {
  it.each([
    ['skeletonize', 'thin'],
    ['fillHoles', 'filled'],
    ['removeSmallObjects', 'atLeast10'],
    ['clearBorder', 'cleared'],
  ])('%s gives the same pixels', (name, field) => {
    const differing = reference.masks.filter(({ mask, shape, connectivity, ...results }) => {
      const actual = morphology[name](unpacked(mask, shape), { connectivity, minArea: 10 });
      return !isSame(actual.data, unpacked(results[field], shape).data);
    });
    expect(differing).toEqual([]);
  });

  it('regionProperties agrees within a millionth, on masks and on labels that touch', () => {
    for (const { mask, shape, connectivity, regions } of reference.masks) {
      expectRegions(morphology.regionProperties(unpacked(mask, shape), { connectivity }), regions);
    }
    for (const fruit of reference.touching) {
      expectRegions(morphology.regionProperties({ labels: labelsOf(fruit) }), fruit.regions);
    }
  });

  it('splitTouching finds the parts of a watershed that was told the centres, within 3% of their pixels', () => {
    for (const fruit of reference.touching) {
      const expected = labelsOf(fruit);
      const { labels, components } = morphology.splitTouching({
        ...expected,
        data: new Uint8Array(expected.data),
      });
      const leftToRight = components.toSorted((a, b) => a.centroid.x - b.centroid.x);
      const ranks = [0, ...components.map((component) => 1 + leftToRight.indexOf(component))];
      const differing = labels.data.filter((label, at) => ranks[label] !== expected.data[at]);
      expect(components).toHaveLength(fruit.parts.length);
      expect(differing.length / expected.data.filter(Boolean).length).toBeLessThan(0.03);
    }
  });
});
