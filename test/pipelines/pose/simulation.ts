import ndarray from 'ndarray';
import {
  along,
  castRays,
  gaussian,
  pixelOf,
  senseDepth,
  type Body,
  type Vector,
} from '../../../examples/robot/render.js';
import { seededRandom } from '../../../src/core/random.js';
import { fitMaskEllipse } from '../../../src/ellipse/index.js';
import { locateDragonFruit, locateLitchiCuts } from '../../../src/pipelines/pose/index.js';

export const USUAL = { noise: 0.002, holes: 0.2, flying: 0.2, shrink: 1, jitter: 0, wall: 0.3 };
const FOCAL_LENGTH = 600;

const vector = ({ x, y, z }): Vector => [x, y, z];
const millimetres = (found, truth: Vector) => 1000 * Math.hypot(...along(vector(found), truth, -1));
export const degrees = (found, [x, y, z]: Vector) =>
  (Math.acos(Math.min(1, found.x * x + found.y * y + found.z * z)) * 180) / Math.PI;

/** A body anywhere in a 640×480 view at 0.3 to 1 m, tilted up to 30° out of the image plane (or from the optical axis). */
export function randomBody(kind: 'side' | 'front' | 'cut', random: () => number): Body {
  const between = (min, max) => min + (max - min) * random();
  const z = between(0.3, 1);
  const turn = between(0, 2 * Math.PI);
  const tilt = between(-Math.PI / 6, Math.PI / 6) - (kind === 'front' ? Math.PI / 2 : 0);
  const radius = kind === 'cut' ? between(0.0015, 0.004) : between(0.035, 0.048);
  return {
    center: [z * between(-0.35, 0.35), z * between(-0.22, 0.22), z],
    axis: [Math.cos(turn) * Math.cos(tilt), Math.sin(turn) * Math.cos(tilt), Math.sin(tilt)],
    halfLength: kind === 'cut' ? 0.04 : radius * between(1.15, 1.5),
    radius,
    isStalk: kind === 'cut',
  };
}

/** Renders only the window round one body, which keeps a trial quick. */
export function photograph(body: Body, random: () => number, conditions = {}) {
  const { shrink, wall, ...faults } = { ...USUAL, ...conditions };
  const [x, y, z] = body.center.map((value) => (FOCAL_LENGTH * value) / body.center[2]);
  const side = 12 * Math.ceil((z * 0.25 * body.halfLength) / body.center[2]);
  const lens = {
    width: side,
    height: side,
    fx: z,
    fy: z,
    cx: Math.round(side / 2 - x) + random(),
    cy: Math.round(side / 2 - y) + random(),
  };
  const [cx, cy] = [lens.cx, lens.cy].map((value) => (value + 0.5) / shrink - 0.5);
  const depthLens = { width: side / shrink, height: side / shrink, fx: z / shrink, fy: z / shrink, cx, cy };
  const view = castRays([body], lens, body.center[2] + wall);
  const depth = senseDepth(
    shrink === 1 ? view : castRays([body], depthLens, body.center[2] + wall),
    faults,
    random,
  );
  const mask = ndarray(
    Uint8Array.from(view.body, (index) => index + 1),
    [side, side],
  );
  return { lens, mask, frame: { image: lens, depth, camera: lens } };
}

/** What the pipeline would report from the body's silhouette, each measure off by `jitter` pixels. */
export function fruitIn({ lens, mask }, body: Body, posture, random: () => number, jitter = 0) {
  const off = (value) => value + jitter * gaussian(random);
  const moved = ({ x, y }) => ({ x: off(x), y: off(y) });
  const box = { x1: lens.width, y1: lens.height, x2: 0, y2: 0 };
  mask.data.forEach((value, i) => {
    if (!value) return;
    const [x, y] = [i % lens.width, Math.floor(i / lens.width)];
    Object.assign(box, {
      x1: Math.min(box.x1, x),
      y1: Math.min(box.y1, y),
      x2: Math.max(box.x2, x + 1),
      y2: y + 1,
    });
  });
  const center = pixelOf(lens, body.center);
  if (posture === 'front') {
    return {
      posture,
      score: 1,
      center,
      box: { x1: off(box.x1), y1: off(box.y1), x2: off(box.x2), y2: off(box.y2) },
    };
  }
  const { ellipse } = fitMaskEllipse(mask);
  const [semiMinor, semiMajor] = [off(ellipse.semiMinor), off(ellipse.semiMajor)].sort((a, b) => a - b);
  // The ends as a photo shows them: on the outline, in the direction of the poles.
  const [head, root] = [1, -1].map((sign) => {
    const pole = pixelOf(lens, along(body.center, body.axis, sign * body.halfLength));
    const at = (t) => ({ x: center.x + t * (pole.x - center.x), y: center.y + t * (pole.y - center.y) });
    let t = 1;
    while (mask.get(Math.round(at(t).y), Math.round(at(t).x))) t += 0.01;
    return moved(at(t));
  });
  const cropped = mask.hi(box.y2, box.x2).lo(box.y1, box.x1);
  return {
    posture,
    score: 1,
    center,
    box,
    mask: cropped,
    head,
    root,
    ellipse: { ...ellipse, center: moved(ellipse.center), semiMajor, semiMinor },
  };
}

export function cutIn({ lens, mask }, body: Body, random: () => number, jitter = 0) {
  const point = pixelOf(lens, body.center);
  const [from, to] = [-1, 1].map((sign) =>
    pixelOf(lens, along(body.center, body.axis, sign * body.halfLength)),
  );
  const angle = Math.atan2(to.y - from.y, to.x - from.x) + (jitter / 30) * gaussian(random);
  const width = mask.data.reduce((sum, value) => sum + value, 0) / Math.hypot(to.x - from.x, to.y - from.y);
  const [x, y] = [point.x, point.y].map((value) => Math.round(value + 0.5 * jitter * gaussian(random)));
  return { point: { x, y }, direction: { x: Math.cos(angle), y: Math.sin(angle) }, width, score: 1 };
}

/** One body's errors in millimetres and degrees. A refusal has none. */
function trial(kind, random: () => number, conditions): Record<string, number> {
  const body = randomBody(kind, random);
  const shot = photograph(body, random, conditions);
  const { pick } =
    kind === 'cut'
      ? locateLitchiCuts(
          { mask: shot.mask, cuts: [cutIn(shot, body, random, conditions.jitter)] },
          shot.frame,
        ).cuts[0]
      : locateDragonFruit({ fruit: [fruitIn(shot, body, kind, random, conditions.jitter)] }, shot.frame)
          .fruit[0];
  if (!pick.ok) return {};
  const diameter = 1000 * Math.abs(pick.diameter - 2 * body.radius);
  if (pick.kind === 'cut')
    return {
      point: millimetres(pick.point, body.center),
      axis: degrees(pick.direction, body.axis),
      diameter,
    };
  const center = millimetres(pick.center, body.center);
  if (pick.kind === 'front') return { center, diameter };
  const root = millimetres(pick.root, along(body.center, body.axis, -body.halfLength));
  return { center, root, axis: degrees(pick.axis, body.axis), diameter };
}

/** The median and 95th percentile of each error over the bodies that got a pose, and the share that got none. */
export function simulate(kind, count: number, conditions = {}, seed = 1) {
  const random = seededRandom(seed);
  const trials = Array.from({ length: count }, () => trial(kind, random, { ...USUAL, ...conditions }));
  const answered = trials.filter((errors) => 'diameter' in errors);
  const errors = Object.keys(answered[0] ?? {}).map((key) => {
    const sorted = answered.map((one) => one[key]).sort((a, b) => a - b);
    return [key, { median: sorted[sorted.length >> 1], p95: sorted[Math.floor(0.95 * sorted.length)] }];
  });
  return { refused: 1 - answered.length / count, errors: Object.fromEntries(errors) };
}
