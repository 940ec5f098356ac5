import * as vision from 'orchard-vision';
import type { ArrayView, Point } from 'orchard-vision';
import { A_TENTH, type Case, type Context, type Contest, type Values } from '../harness/case.js';
import { fruitContour } from '../inputs/fruit-contour.js';

/* eslint-disable @typescript-eslint/no-explicit-any -- OpenCV.js's matrices are untyped. */
type Contour = ArrayView<Int32Array>;
type Match = (points: Contour, source: any, context: Context) => Contest<any>;

/** A peer whose call returns its result. */
function returning<Result>(call: () => Result, values: (result: Result) => Values, tolerance = 0) {
  return { name: 'OpenCV.js', run: call, values: () => values(call()), tolerance };
}

const areaOf = (data: Values): number => vision.polygonArea({ data, shape: [data.length / 2, 2] });
const closeWithin = (share: number) => (ours: Values, theirs: Values) =>
  Math.abs(ours[0] / theirs[0] - 1) <= share;
const sum = (data: Uint8Array): number[] => [data.reduce((total, value) => total + value, 0)];

const matches: Record<string, Match> = {
  polygonArea: (points, source, { cv }) => ({
    run: () => vision.polygonArea(points),
    values: (area) => [area],
    peers: [returning(() => cv.contourArea(source), Array.of)],
  }),
  polygonLength: (points, source, { cv }) => ({
    run: () => vision.polygonLength(points),
    values: (length) => [length],
    peers: [returning(() => cv.arcLength(source, true), Array.of, 0.01)],
  }),
  pointInPolygon(points, source, { cv }) {
    const point: Point = { x: points.data[0], y: points.data[1] + 20 };
    return {
      run: () => vision.pointInPolygon(point, points),
      values: (isInside) => [+isInside],
      peers: [
        returning(
          () => cv.pointPolygonTest(source, point, false),
          (side) => [+(side >= 0)],
        ),
      ],
    };
  },
  convexHull(points, source, { cv, mat }) {
    const out = mat();
    const values = () => [out.rows, areaOf(out.data32S)];
    return {
      run: () => vision.convexHull(points),
      values: ({ data, shape }) => [shape[0], areaOf(data)],
      peers: [{ name: 'OpenCV.js', run: () => cv.convexHull(source, out), values }],
    };
  },
  minAreaRect: (points, source, { cv }) => ({
    run: () => vision.minAreaRect(points),
    values: ({ box }) => [box.width * box.height],
    peers: [
      {
        ...returning(
          () => cv.minAreaRect(source),
          ({ size }) => [size.width * size.height],
        ),
        agrees: closeWithin(1e-5),
      },
    ],
  }),
  simplifyPolygon(points, source, { cv, mat }) {
    const out = mat();
    const run = () => cv.approxPolyDP(source, out, 1.5, true);
    return {
      run: () => vision.simplifyPolygon(points, { tolerance: 1.5 }),
      values: ({ data }) => [areaOf(data)],
      peers: [{ name: 'OpenCV.js', run, values: () => [areaOf(out.data32S)], agrees: closeWithin(0.02) }],
    };
  },
  polygonToMask(points, source, { cv, mat, defer }) {
    const side = Math.max(...points.data) + 1;
    const [polygons, out, zero, one] = [new cv.MatVector(), mat(), new cv.Scalar(0), new cv.Scalar(1)];
    defer(() => polygons.delete());
    polygons.push_back(source);
    out.create(side, side, cv.CV_8U);
    const run = () => (out.setTo(zero), cv.fillPoly(out, polygons, one));
    return {
      run: () => vision.polygonToMask(points, { width: side, height: side }),
      values: ({ data }) => sum(data),
      peers: [{ name: 'OpenCV.js', run, values: () => sum(out.data) }],
    };
  },
};

const versusOpenCv = Object.entries(matches).flatMap(([operation, match]) =>
  [224, 2064].map((side): Case => ({
    operation,
    input: `contour of a ${side} px fruit`,
    setUp(context) {
      const points = fruitContour(side, context.seed);
      const source = context.cv.matFromArray(points.shape[0], 1, context.cv.CV_32SC2, points.data);
      context.defer(() => source.delete());
      return match(points, source, context);
    },
  })),
);

function spiral(count: number): ArrayView {
  const turn = (i: number) => (i & 1 ? Math.sin : Math.cos)((i >> 1) / 8) * (i >> 1);
  return { data: new Float64Array(2 * count).map((_, i) => turn(i)), shape: [count, 2] };
}

const scaling = (['convexHull', 'simplifyPolygon'] as const).map((operation): Case => ({
  operation,
  input: 'spiral of 100,000 points',
  setUp() {
    const [large, small] = [spiral(100_000), spiral(10_000)];
    return {
      run: () => vision[operation](large),
      peers: [{ name: A_TENTH, run: () => vision[operation](small) }],
    };
  },
}));

export default [...versusOpenCv, ...scaling];
