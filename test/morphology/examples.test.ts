import { describe, expect, it } from 'vitest';
import { polygonArea } from '../../src/geometry/polygon-measures.js';
import * as morphology from '../../src/morphology/index.js';
import { grid, rowsOf } from '../support/grids.js';
import { blank, maskOf, paintEllipse } from '../support/synthetic.js';

const { connectedComponents, erode, findContours, regionProperties, skeletonize, splitTouching } = morphology;
const count = ({ data }) => data.reduce((sum, value) => sum + value, 0);
const expectGrid = (actual, picture) => expect(rowsOf(actual)).toEqual(rowsOf(grid(picture)));
const canvas = () => blank({ width: 120, height: 90 });

describe('where libraries differ', () => {
  it('keeps the border pixels of an object on the frame, and tells polygon area from pixel count', () => {
    const block = maskOf(10, 10, () => 1);
    const [{ points }] = findContours(block);
    expect(points.shape).toEqual([36, 2]);
    expect([Math.min(...points.data), Math.max(...points.data)]).toEqual([0, 9]);
    expect([polygonArea(points), connectedComponents(block).components[0].area]).toEqual([81, 100]);
  });

  it("erodes a full mask by OpenCV's rule, or by SciPy's on request", () => {
    const full = maskOf(5, 5, () => 1);
    expect([count(erode(full)), count(erode(full, { border: 'background' }))]).toEqual([25, 9]);
  });

  it("joins a diagonal line by OpenCV's rule, or parts it by SciPy's on request", () => {
    const diagonal = maskOf(6, 6, (x, y) => x === y);
    expect(connectedComponents(diagonal).components).toHaveLength(1);
    expect(connectedComponents(diagonal, { connectivity: 4 }).components).toHaveLength(6);
  });

  it('thins a 2×2 block to a pixel, not to nothing', () => {
    expect(count(skeletonize(grid('.... .##. .##. ....')))).toBe(1);
  });

  it.each([1, -1])('keeps the length of a diagonal two pixels wide, of slope %i', (slope) => {
    const diagonal = maskOf(21, 20, (x, y) => x === y || x === y + 1).step(slope, 1);
    const [{ box }] = connectedComponents(skeletonize(diagonal)).components;
    expect(box.y2 - box.y1).toBe(20);
  });
});

describe('on small grids', () => {
  it('a lone pixel of any value, anywhere in a word, is found', () => {
    for (let x = 0; x < 40; x++) {
      for (const value of [1, 127, 128, 240, 255]) {
        const mask = maskOf(40, 1, (at) => (at === x ? value : 0));
        expect(erode(mask, { iterations: 0 }).data.indexOf(1)).toBe(x);
      }
    }
  });

  it('findContours nests an island in a hole in an object', () => {
    const tree = findContours(grid('#####.# #...#.. #.#.#.. #...#.. #####..'));
    expect(tree.map(({ isHole, parent }) => [isHole, parent])).toEqual([
      [false, -1],
      [false, -1],
      [true, 0],
      [false, 2],
    ]);
  });

  it('fillHoles leaves bays and large holes open', () => {
    expectGrid(
      morphology.fillHoles(grid('######## #.#..#.. ########'), { maxArea: 1 }),
      '######## ###..#.. ########',
    );
  });

  it('keepLargest keeps the first of the largest', () => {
    expectGrid(morphology.keepLargest(grid('#.##. ..... ##..#')), '..##. ..... .....');
  });

  it('distanceTransform counts the frame as background only on request', () => {
    const mask = grid('.### #### ####');
    expect(morphology.distanceTransform(mask).get(2, 3)).toBeCloseTo(Math.sqrt(13));
    expectGrid(morphology.distanceTransform(mask, { border: 'background' }).lo(0, 2), '11 21 11');
  });
});

describe('on fruit', () => {
  it('regionProperties recovers an ellipse', () => {
    const [region] = regionProperties(paintEllipse(canvas(), { x: 60, y: 45 }, 40, 20, 2));
    expect(region.orientation).toBeCloseTo(2, 2);
    expect(region.majorAxisLength).toBeCloseTo(80, 0);
    expect(region.eccentricity).toBeCloseTo(Math.sqrt(0.75), 2);
    expect(region.perimeter / 193.77).toBeCloseTo(1, 1);
  });

  it('splitTouching cuts two discs at their neck', () => {
    const mask = paintEllipse(paintEllipse(canvas(), { x: 40, y: 45 }, 20), { x: 71, y: 45 }, 20);
    expect(splitTouching(mask).components.map(({ box }) => [box.x1, box.x2])).toEqual([
      [20, 56],
      [56, 92],
    ]);
    expect(splitTouching(mask, { maxNeck: 0.5 }).components).toHaveLength(1);
    expect(splitTouching(mask, { minRadius: 25 }).components).toHaveLength(1);
  });

  it('splitTouching leaves a long fruit whole at any angle, also where the frame cuts it', () => {
    for (let angle = 0; angle < Math.PI; angle += 0.1) {
      for (const [x, width] of [
        [60, 4],
        [60, 15],
        [5, 15],
      ]) {
        const mask = paintEllipse(canvas(), { x, y: 45.3 }, 40, width, angle);
        expect(splitTouching(mask).components).toHaveLength(1);
      }
    }
  });
});
