import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  backProject,
  calibrateEyeToHand,
  composeTransforms,
  invertTransform,
  projectPoint,
  scaleCamera,
  transformPoint,
} from '../../../src/geometry/camera/index.js';
import { quaternionFromAxes, rotate, unitQuaternion } from '../../../src/geometry/camera/quaternion.js';
import { distance3 } from '../../../src/geometry/camera/vector3.js';
import references from './opencv.json';

const point = ([x, y, z]) => ({ x, y, z });
const coordinate = fc.integer({ min: -1000, max: 1000 }).map((value) => value / 1000);
const points = fc.record({ x: coordinate, y: coordinate, z: coordinate });
const rotations = fc
  .record({ x: coordinate, y: coordinate, z: coordinate, w: coordinate })
  .filter(({ x, y, z, w }) => Math.hypot(x, y, z, w) > 0)
  .map(unitQuaternion);
const transforms = fc.record({ translation: points, rotation: rotations });
const PINHOLE = { fx: 500, fy: 400, cx: 320, cy: 240 };

describe('projection', () => {
  test.each(references)("agrees with OpenCV's projectPoints for $camera.distortion", (reference) => {
    const [x, y, z, w] = reference.quaternion;
    const transform = { rotation: { x, y, z, w }, translation: point(reference.translation) };
    reference.pixels.forEach(([u, v], i) => {
      const inCamera = transformPoint(point(reference.points[i]), transform);
      const pixel = projectPoint(inCamera, reference.camera);
      expect(Math.hypot(pixel.x - u, pixel.y - v)).toBeLessThan(1e-9);
      expect(distance3(backProject({ x: u, y: v }, inCamera.z, reference.camera), inCamera)).toBeLessThan(
        1e-9,
      );
    });
  });

  test('back-projects with four numbers alone', () => {
    expect(backProject({ x: 570, y: 140 }, 2, PINHOLE)).toEqual({ x: 1, y: -0.5, z: 2 });
  });

  test('refuses holes, points behind the camera, and pixels that the lens cannot produce', () => {
    for (const depth of [0, NaN, -1])
      expect(() => backProject({ x: 0, y: 0 }, depth, PINHOLE)).toThrow(/depth/);
    expect(() => projectPoint({ x: 0, y: 0, z: -1 }, PINHOLE)).toThrow(/in front/);
    expect(() => backProject({ x: 820, y: 240 }, 1, { ...PINHOLE, distortion: [-0.4, 0, 0, 0] })).toThrow(
      /range/,
    );
    expect(() => backProject({ x: 0, y: 0 }, 1, { ...PINHOLE, fx: 0 })).toThrow(/camera.fx/);
    expect(() => backProject({ x: 0, y: 0 }, 1, { ...PINHOLE, distortion: [0.1] })).toThrow(/distortion/);
  });

  test('scales about the corner of the first pixel', () => {
    const camera = { fx: 600, fy: 600, cx: 319.5, cy: 239.5, width: 640, height: 480 };
    expect(scaleCamera(camera, { width: 320, height: 240 })).toMatchObject({ fx: 300, cx: 159.5, cy: 119.5 });
  });
});

describe('rigid transforms', () => {
  test('invert and compose', () => {
    fc.assert(
      fc.property(points, transforms, transforms, (p, a, b) => {
        const moved = transformPoint(p, a);
        expect(distance3(transformPoint(moved, invertTransform(a)), p)).toBeLessThan(1e-12);
        expect(distance3(transformPoint(p, composeTransforms(a, b)), transformPoint(moved, b))).toBeLessThan(
          1e-12,
        );
      }),
    );
  });

  test('a rotation is recovered from two of its axes', () => {
    fc.assert(
      fc.property(rotations, points, (rotation, p) => {
        const found = quaternionFromAxes(
          rotate(rotation, point([1, 0, 0])),
          rotate(rotation, point([0, 0, 1])),
        );
        expect(distance3(rotate(found, p), rotate(rotation, p))).toBeLessThan(1e-12);
      }),
    );
  });

  test('refuses a quaternion that is not a rotation', () => {
    const transform = { translation: point([0, 0, 0]), rotation: { x: 0, y: 0, z: 90, w: 1 } };
    expect(() => transformPoint(point([1, 0, 0]), transform)).toThrow(/unit quaternion/);
  });
});

describe('calibrateEyeToHand', () => {
  const board = [
    [0, 0, 0.5],
    [0.2, 0, 0.5],
    [0, 0.2, 0.5],
    [0.2, 0.2, 0.5],
    [0.1, 0.1, 0.5],
  ].map(point);

  test('recovers any transform, even from points in one plane', () => {
    fc.assert(
      fc.property(transforms, points, (truth, p) => {
        const { toRobot, rmsError } = calibrateEyeToHand(
          board,
          board.map((corner) => transformPoint(corner, truth)),
        );
        expect(rmsError).toBeLessThan(1e-9);
        expect(distance3(transformPoint(p, toRobot), transformPoint(p, truth))).toBeLessThan(1e-9);
      }),
    );
  });

  test('residuals point at a bad match', () => {
    const { residuals, rmsError } = calibrateEyeToHand(board, board.with(4, point([0.1, 0.1, 0.51])));
    expect(residuals).toEqual([0.002, 0.002, 0.002, 0.002, 0.008].map((value) => expect.closeTo(value, 9)));
    expect(rmsError).toBeCloseTo(0.004, 9);
  });

  test('gives a reason where the points do not settle it', () => {
    const line = [0, 1, 2, 3].map((i) => point([0.1 * i, 0.1 * i + 0.001 * (i % 2), 0.5]));
    const millimetres = board.map(({ x, y, z }) => point([1000 * x, 1000 * y, 1000 * z]));
    expect(calibrateEyeToHand([], []).reason).toBe('too-few-points');
    expect(calibrateEyeToHand(line, line).reason).toBe('collinear-points');
    expect(calibrateEyeToHand(board, millimetres).reason).toBe('different-scales');
    expect(() => calibrateEyeToHand(board, line)).toThrow(/robotPoints.length/);
  });
});
