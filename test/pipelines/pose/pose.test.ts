import ndarray from 'ndarray';
import { describe, expect, test } from 'vitest';
import { castRays, senseDepth } from '../../../examples/robot/render.js';
import { seededRandom } from '../../../src/core/random.js';
import { backProject, projectPoint, transformPoint } from '../../../src/geometry/camera/index.js';
import { rotate } from '../../../src/geometry/camera/quaternion.js';
import { distance3, dot3 } from '../../../src/geometry/camera/vector3.js';
import { locateDragonFruit, locateLitchiCuts } from '../../../src/pipelines/pose/index.js';
import { cutIn, degrees, fruitIn, photograph, simulate } from './simulation.js';

const FRUIT = { center: [0.1, -0.05, 0.6], axis: [0.8, 0.48, 0.36], halfLength: 0.055, radius: 0.04 };
// Two pixels wide.
const STALK = {
  center: [0.1, -0.05, 0.9],
  axis: [0.48, 0.8, 0.36],
  halfLength: 0.04,
  radius: 0.0015,
  isStalk: true,
};
const TO_ROBOT = { translation: { x: 0.1, y: 0.2, z: 0.9 }, rotation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } };
const offBy = (found, [x, y, z]) => distance3(found, { x, y, z });

function subject(kind, conditions = {}) {
  const random = seededRandom(5);
  const body = kind === 'cut' ? STALK : FRUIT;
  const shot = photograph(body, random, conditions);
  const item = kind === 'cut' ? cutIn(shot, body, random) : fruitIn(shot, body, kind, random);
  const locate = (frame = {}, changes = {}) =>
    kind === 'cut'
      ? locateLitchiCuts({ mask: shot.mask, cuts: [{ ...item, ...changes }] }, { ...shot.frame, ...frame })
          .cuts[0].pick
      : locateDragonFruit({ fruit: [{ ...item, ...changes }] }, { ...shot.frame, ...frame }).fruit[0].pick;
  const { data, width, height } = shot.frame.depth;
  const edit = (change, Kind = Uint16Array) => ({
    depth: {
      data: Kind.from(data, (value, i) => change(value, i % width, Math.floor(i / width))),
      width,
      height,
    },
  });
  return { ...shot, item, locate, edit };
}

describe.each([1, 2])('ray-cast bodies, with depth at 1/%i size', (shrink) => {
  test.each([
    ['front', { center: 3, diameter: 3 }],
    ['side', { center: 3, root: 5, axis: 5, diameter: 3 }],
    ['cut', { point: 3, axis: 5, diameter: 0.5 }],
  ])('%s: median errors are within %o', (kind, bounds) => {
    const { refused, errors } = simulate(kind, 40, { shrink });
    expect(refused).toBeLessThanOrEqual(0.05);
    for (const [key, bound] of Object.entries(bounds))
      expect(errors[key].median, key).toBeLessThanOrEqual(bound);
  });
});

describe.each(['front', 'side', 'cut'])('a %s pick', (kind) => {
  const { locate, edit, frame } = subject(kind);
  const plain = locate();

  test("moves into the robot's frame, with +z along the approach", () => {
    const pick = locate({ toRobot: TO_ROBOT });
    for (const key of ['center', 'root', 'head', 'point'].filter((key) => key in plain)) {
      expect(distance3(pick[key], transformPoint(plain[key], TO_ROBOT))).toBeLessThan(1e-9);
    }
    for (const key of ['approach', 'axis', 'direction'].filter((key) => key in plain)) {
      expect(distance3(pick[key], rotate(TO_ROBOT.rotation, plain[key]))).toBeLessThan(1e-9);
    }
    expect(pick.pose.position).toEqual(pick.point ?? pick.root ?? pick.center);
    expect(distance3(rotate(pick.pose.orientation, { x: 0, y: 0, z: 1 }), pick.approach)).toBeLessThan(1e-9);
  });

  test('is the same from float metres with NaN and infinities, from other units, and from a view', () => {
    const { data, width, height } = frame.depth;
    const frames = [
      edit((value, x) => value / 1000 || [NaN, Infinity, -1][x % 3], Float64Array),
      { ...edit((value) => value * 4 || 65_535), depthScale: 0.00025 },
      { depth: ndarray(data.toReversed(), [height, width]).step(-1, -1) },
    ];
    for (const other of frames)
      expect(distance3(locate(other).pose.position, plain.pose.position)).toBeLessThan(1e-4);
  });

  test('gives a reason for too little depth, noise, or the wrong unit', () => {
    const random = seededRandom(1);
    expect(locate(edit(() => 0))).toEqual({ ok: false, reason: 'too-little-depth' });
    expect(locate(edit((value) => (random() < 0.1 ? value : 0))).reason).toBe('too-little-depth');
    expect(locate(edit(() => 400 + 800 * random())).ok).toBe(false);
    expect(locate(edit((value) => value, Float32Array)).ok).toBe(false);
  });
});

describe('fruit', () => {
  test('a leaf across a third of a front fruit does not move it', () => {
    const { locate, edit, item } = subject('front');
    const pick = locate(edit((value, x) => (x < item.box.x1 + 35 ? 530 : value)));
    expect(offBy(pick.center, FRUIT.center)).toBeLessThan(0.005);
    expect(pick.coverage).toBeLessThan(0.65);
  });

  test('a side fruit is approached from its head, and has its length', () => {
    const { approach, axis, length } = subject('side').locate();
    expect(degrees(axis, FRUIT.axis)).toBeLessThan(5);
    expect(dot3(approach, axis)).toBeCloseTo(-1);
    expect(length).toBeCloseTo(0.11, 2);
  });

  test('lens distortion is taken out', () => {
    const { lens, item, locate, edit, frame } = subject('front');
    const camera = { ...lens, distortion: [-0.8, 0, 0.01, 0] };
    const bend = (pixel) => projectPoint(backProject(pixel, 1, lens), camera);
    const { depth } = edit((_, x, y) => {
      const source = projectPoint(backProject({ x, y }, 1, camera), lens);
      return frame.depth.data[Math.round(source.y) * lens.width + Math.round(source.x)];
    });
    const { box, center } = item;
    const [x1, x2] = [box.x1, box.x2].map((x) => bend({ x, y: center.y }).x);
    const [y1, y2] = [box.y1, box.y2].map((y) => bend({ x: center.x, y }).y);
    const bent = { box: { x1, y1, x2, y2 } };
    expect(Math.abs(locate({ camera, depth }, bent).center.x - 0.1)).toBeLessThan(0.001);
    expect(Math.abs(locate({ depth }, bent).center.x - 0.1)).toBeGreaterThan(0.002);
  });

  test('one without ends, or without area, gets a reason', () => {
    expect(subject('side').locate({}, { head: undefined }).reason).toBe('no-endpoints');
    expect(subject('front').locate({}, { box: { x1: 5, y1: 5, x2: 5, y2: 9 } }).reason).toBe(
      'too-little-depth',
    );
  });
});

describe('a stalk two pixels wide', () => {
  test.each([0.05, 0.3, 3])('keeps its own depth %f m before the background', (wall) => {
    const { point, direction, approach, bladePlane } = subject('cut', { wall, flying: 0.5 }).locate();
    expect(offBy(point, STALK.center)).toBeLessThan(0.004);
    expect(dot3(approach, direction)).toBeCloseTo(0);
    expect(bladePlane).toEqual({ normal: direction, offset: dot3(direction, point) });
  });

  test('keeps it against the sky, and with depth a pixel out of register', () => {
    const { locate, edit, frame } = subject('cut');
    const shifted = edit((_, x, y) => frame.depth.data[y * frame.depth.width + x + 1]);
    expect(offBy(locate(edit((value) => (value > 1000 ? 0 : value))).point, STALK.center)).toBeLessThan(
      0.003,
    );
    expect(offBy(locate(shifted).point, STALK.center)).toBeLessThan(0.003);
  });

  test.each([
    ['a wall', () => 0, 0.002],
    ['a noisy wall', () => 0, 0.012],
    ['a slope', (x) => 0.004 * x, 0.002],
    ['an edge', (x, y) => (x - 6 > 0.6 * y ? 0.5 : 0), 0.002],
  ])('gets no pose when the camera sees only %s behind it', (_, relief, noise) => {
    const { locate, lens } = subject('cut');
    const view = castRays([], lens, 1.1);
    view.depth = view.depth.map((depth, i) => depth + relief(i % lens.width, Math.floor(i / lens.width)));
    for (let seed = 0; seed < 20; seed++) {
      const depth = senseDepth(view, { noise, holes: 0.2, flying: 0 }, seededRandom(seed));
      expect(locate({ depth }).reason).toMatch(/stalk-not-in-depth|uneven-depth/);
    }
  });
});

test('frames that do not belong together are refused', () => {
  const { locate, lens } = subject('front');
  expect(() => locate({ depth: ndarray(new Uint16Array(12), [3, 4]) })).toThrow(/4×3.*align the depth/);
  expect(() => locate({ depth: ndarray(new Uint8Array(4), [2, 2]) })).toThrow(/Uint16Array/);
  expect(() => locate({ depth: { data: new Uint16Array(5), width: 2, height: 2 } })).toThrow(/4 values/);
  expect(() => locate({ camera: { ...lens, width: 1280, height: 720 } })).toThrow(/camera.*1280×720/);
  expect(() => locate({ image: undefined })).toThrow(/image.width/);
});
