import fc from 'fast-check';
import ndarray from 'ndarray';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import * as geometry from '../../src/geometry/index.js';
import { squaredSegmentDistance } from '../../src/geometry/ring.js';
import { sortedOrder } from '../../src/geometry/sorted-order.js';
import { findContours } from '../../src/morphology/index.js';
import { anyLayout, expectRefusal, laidOut } from '../core/helpers.js';
import { grid, rowsOf } from '../support/grids.js';
import { cv } from '../support/opencv.js';
import { blobs, maskOf, noise } from '../support/synthetic.js';

const {
  convexHull,
  minAreaRect,
  pointInPolygon,
  polygonArea,
  polygonLength,
  polygonToMask,
  simplifyPolygon,
} = geometry;
const SIZE = { width: 12, height: 10 };
const pointsOf = (...flat) => ndarray(Float64Array.from(flat), [flat.length / 2, 2]);

/** On so coarse a lattice points repeat and line up, and edges cross. Odd seeds give quarter pixels. */
function randomPolygon(seed) {
  const random = seededRandom(seed);
  const unit = seed % 2 ? 4 : 1;
  const length = 2 + 2 * Math.floor(14 * random());
  return pointsOf(...Array.from({ length }, () => Math.floor(15 * unit * random()) / unit - 2));
}

function forPolygons(count, check) {
  for (let seed = 0; seed < count; seed++) {
    const polygon = randomPolygon(seed);
    const [mat, out] = [cv.matFromArray(polygon.shape[0], 1, cv.CV_32FC2, polygon.data), new cv.Mat()];
    check(polygon, mat, out);
    [mat, out].forEach((made) => made.delete());
  }
}

describe("agrees with OpenCV's", () => {
  it('contourArea and arcLength', () => {
    forPolygons(500, (polygon, mat) => {
      expect(polygonArea(polygon)).toBe(cv.contourArea(mat));
      for (const closed of [true, false])
        expect(polygonLength(polygon, { closed })).toBeCloseTo(cv.arcLength(mat, closed), 4);
    });
  });

  it('convexHull', () => {
    const corners = (data) => [...new Set(rowsOf(pointsOf(...data)).map(String))].sort();
    forPolygons(1000, (polygon, mat, out) => {
      cv.convexHull(mat, out);
      const hull = convexHull(polygon);
      expect(rowsOf(hull).map(String).sort()).toEqual(corners(out.data32F));
      expect(polygonArea(hull)).toBe(cv.contourArea(out));
    });
  });

  it('minAreaRect, and holds every point', () => {
    forPolygons(1000, (polygon, mat) => {
      const { center, width, height, angle } = minAreaRect(polygon).box;
      const { size } = cv.minAreaRect(mat);
      expect(width * height).toBeCloseTo(size.width * size.height, 3);
      const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
      const isHeld = rowsOf(polygon)
        .map(([x, y]) => [x - center.x, y - center.y])
        .every(
          ([x, y]) =>
            Math.abs(x * cos + y * sin) < width / 2 + 1e-9 && Math.abs(y * cos - x * sin) < height / 2 + 1e-9,
        );
      expect(isHeld && width >= height && angle >= 0 && angle < Math.PI).toBe(true);
    });
  });

  it('pointPolygonTest, as points and as a mask', () => {
    forPolygons(200, (polygon, mat) => {
      const maskBy = (test) => maskOf(SIZE.width, SIZE.height, (x, y) => test({ x, y })).data.join('');
      const expected = maskBy((point) => cv.pointPolygonTest(mat, point, false) >= 0);
      expect(maskBy((point) => pointInPolygon(point, polygon))).toBe(expected);
      expect(polygonToMask(polygon, SIZE).data.join('')).toBe(expected);
    });
  });

  it('approxPolyDP in how many corners a contour needs, to within a tenth', () => {
    let [ours, theirs] = [0, 0];
    for (const { points } of findContours(blobs({ width: 400, height: 400 }, 1))) {
      const [mat, out] = [cv.matFromArray(points.shape[0], 1, cv.CV_32SC2, points.data), new cv.Mat()];
      cv.approxPolyDP(mat, out, 1.5, true);
      ours += simplifyPolygon(points, { tolerance: 1.5 }).shape[0];
      theirs += out.rows;
      [mat, out].forEach((made) => made.delete());
    }
    expect(Math.abs(ours / theirs - 1)).toBeLessThan(0.1);
  });
});

it("a mask's contours fill back to it", () => {
  const side = fc.integer({ min: 1, max: 35 });
  fc.assert(
    fc.property(fc.record({ width: side, height: side }), fc.integer(), fc.nat(10), (size, seed, tenths) => {
      const mask = noise(size, seed, tenths / 10);
      const rings = findContours(mask).map(({ points }) => points);
      return Buffer.compare(polygonToMask(rings, size).data, mask.data) === 0;
    }),
  );
});

it("a contour's area is not its pixel count", () => {
  expect(polygonArea(findContours(maskOf(10, 10, () => 1))[0].points)).toBe(81);
});

it('a polygon far larger than the mask costs only the rows in it', () => {
  expect(
    rowsOf(polygonToMask(pointsOf(-1e12, -1e12, 1e12, 1e12, -1e12, 1e12), { width: 3, height: 3 })),
  ).toEqual(rowsOf(grid('#.. ##. ###')));
});

it('a hull runs clockwise from the leftmost corner', () => {
  expect(rowsOf(convexHull(pointsOf(2, 2, 0, 2, 1, 1, 2, 0, 1, 0, 0, 0)))).toEqual([
    [0, 0],
    [2, 0],
    [2, 2],
    [0, 2],
  ]);
});

describe('simplifyPolygon', () => {
  const spiral = pointsOf(
    ...Array.from({ length: 400 }, (_, i) => [i * Math.cos(i), i * Math.sin(i)]).flat(),
  );

  it('leaves no point further away than the tolerance', () => {
    const anyPolygon = fc.oneof(
      { arbitrary: fc.integer().map(randomPolygon), weight: 30 },
      fc.constant(spiral),
    );
    fc.assert(
      fc.property(anyPolygon, fc.nat(4), fc.boolean(), (polygon, tolerance, closed) => {
        const { data, shape } = simplifyPolygon(polygon, { tolerance, closed });
        const edges = Array.from({ length: Math.max(1, shape[0] - +!closed) }, (_, i) => [
          2 * i,
          (2 * i + 2) % data.length,
        ]);
        return rowsOf(polygon).every(([x, y]) =>
          edges.some((edge) => squaredSegmentDistance(x, y, data, ...edge) <= tolerance ** 2 + 1e-9),
        );
      }),
      { numRuns: 300 },
    );
  });

  it('finds the corners wherever the polygon starts, and keeps the ends of a path', () => {
    const square = pointsOf(5, 0, 9, 0, 9, 4, 9, 9, 0, 9, 0, 0);
    expect(rowsOf(simplifyPolygon(square))).toEqual([
      [0, 9],
      [0, 0],
      [9, 0],
      [9, 9],
    ]);
    expect(rowsOf(simplifyPolygon(square, { closed: false }))).toEqual([
      [5, 0],
      [9, 0],
      [9, 9],
      [0, 9],
      [0, 0],
    ]);
  });
});

const OPERATIONS = [
  [convexHull, []],
  [simplifyPolygon, []],
  [polygonArea, 0],
  [polygonLength, 0],
  [minAreaRect, { ok: false, reason: 'no-points' }],
  [(polygon) => pointInPolygon({ x: 5, y: 5 }, polygon), false],
  [(polygon) => polygonToMask(polygon, SIZE).data.join(''), '0'.repeat(120)],
];

describe.each(OPERATIONS)('operation %#', (operation, ofNothing) => {
  const plain = (result) => (result.shape ? rowsOf(result) : result);

  it('gives one lasting result for objects and for any view', () => {
    fc.assert(
      fc.property(fc.integer().map(randomPolygon), anyLayout, (polygon, layout) => {
        const result = operation(laidOut(polygon, layout));
        const expected = plain(operation(rowsOf(polygon).map(([x, y]) => ({ x, y }))));
        operation(randomPolygon(1));
        expect(plain(result)).toEqual(expected);
      }),
      { numRuns: 40 },
    );
  });

  it('takes no points, and refuses bad ones', () => {
    expect(plain(operation([]))).toEqual(ofNothing);
    expectRefusal(() => operation(pointsOf(0, 0, NaN, 1)), /\[1\]: expected a point/);
    expectRefusal(() => operation(ndarray(new Int32Array(6), [2, 3])), /\[n, 2\]/);
    expectRefusal(
      () =>
        operation([
          [0, 0],
          [1, 1],
        ]),
      /\[0\]: expected a point/,
    );
  });
});

it('refuses bad options', () => {
  expectRefusal(() => simplifyPolygon([], 2), /options/);
  expectRefusal(() => simplifyPolygon([], { tolerance: -1 }), /tolerance/);
  expectRefusal(() => polygonToMask([], { width: 1e6, height: 1e6 }), /pixels/, 'LIMIT_EXCEEDED');
});

it('sortedOrder is a stable sort', () => {
  const key = fc.oneof(fc.nat(3), fc.double({ noNaN: true, noDefaultInfinity: true }));
  fc.assert(
    fc.property(fc.array(key, { maxLength: 100, size: 'max' }), (keys) => {
      expect([...sortedOrder(Float64Array.from(keys))]).toEqual(
        [...keys.keys()].sort((a, b) => keys[a] - keys[b]),
      );
    }),
  );
});
