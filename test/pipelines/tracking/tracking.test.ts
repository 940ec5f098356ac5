import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { gaussian } from '../../../examples/robot/render.js';
import { seededRandom } from '../../../src/core/random.js';
import { quaternionFromAxes, rotate } from '../../../src/geometry/camera/quaternion.js';
import { createTracker, trackFrames } from '../../../src/pipelines/tracking/index.js';
import { DEEP, pan } from './pan.js';

const at = (x, y = 100) => ({ box: { x1: x - 30, y1: y - 30, x2: x + 30, y2: y + 30 } });
const GROUP = [
  [100, 100],
  [190, 140],
  [330, 90],
  [420, 260],
];
const group = (dx, dy = 0) => GROUP.map(([x, y], fruit) => ({ ...at(x + dx, y + dy), fruit }));
const feed = (tracker, frames) => frames.map((items) => tracker.update(items)).at(-1);
const repeat = (count, frame) => Array.from({ length: count }, (_, i) => frame(i));

/** A fruit at `x` metres whose head points to +x, or is taken to point the other way. */
function sideFruit(x, sign = 1) {
  const [head, root] = [sign, -sign].map((end) => ({ x: x + 0.05 * end, y: 0, z: 0.5 }));
  const orientation = quaternionFromAxes({ x: 0, y: 0, z: 1 }, { x: -sign, y: 0, z: 0 });
  const pick = {
    ok: true,
    kind: 'side',
    head,
    center: { x, y: 0, z: 0.5 },
    pose: { position: root, orientation },
  };
  return { ...at(100), head: { x: 100 + 30 * sign, y: 100 }, root: { x: 100 - 30 * sign, y: 100 }, pick };
}

describe('ids', () => {
  test.each([101])('a rendered pan past 50 fruit counts them to within one, seed %i', (seed) => {
    const { count, switches } = pan(seed);
    expect(Math.abs(count - 50)).toBeLessThanOrEqual(1);
    expect(switches).toBeLessThanOrEqual(2);
  });

  test('so do pans past fruit that hide each other, on average', () => {
    const runs = [101, 102].map((seed) => pan(seed, DEEP));
    expect(runs.reduce((sum, { count }) => sum + Math.abs(count - 50), 0)).toBeLessThanOrEqual(2);
    expect(runs.reduce((sum, { switches }) => sum + switches, 0)).toBeLessThanOrEqual(4);
  });

  test.each([
    ['a jolt of several fruit widths', [...repeat(5, () => group(0)), ...repeat(5, () => group(150, -70))]],
    ['a blackout while panning', repeat(30, (i) => (i >= 10 && i < 25 ? [] : group(8 * i)))],
    ['a pan that starts fast', repeat(6, (i) => group(90 * i))],
    [
      'driving in',
      repeat(60, (i) => GROUP.map(([x, y], fruit) => ({ ...at(x * 1.02 ** i, y * 1.02 ** i), fruit }))),
    ],
  ])('outlast %s', (_, frames) => {
    const { tracks, count } = feed(createTracker(), frames);
    expect(count).toBe(4);
    expect(tracks.map(({ id, item, missed }) => [id, item.fruit, missed])).toEqual(
      repeat(4, (i) => [i + 1, i, 0]),
    );
  });

  test('go to cuts too, but not to a passing stray', () => {
    const cut = (i) => ({ point: { x: 50 + 4 * i, y: 80 + 6 * (i % 2) }, width: 4 + (i % 2) });
    expect(
      feed(
        createTracker(),
        repeat(9, (i) => (i === 4 ? [cut(i), at(500)] : [cut(i)])),
      ).count,
    ).toBe(1);
  });

  test('are given up after maxMissed, unless the fruit has a fixed place', () => {
    const visit = (x) => [...repeat(4, () => [sideFruit(x)]), ...repeat(6, () => [])];
    const frames = [...visit(0), ...visit(0.2), ...visit(0.004)];
    expect(feed(createTracker({ maxMissed: 5 }), frames)).toEqual({ tracks: [], count: 3 });
    expect(feed(createTracker({ maxMissed: 5, stationary: true }), frames).count).toBe(2);
  });

  test('bad input leaves the tracker as it was', () => {
    const tracker = createTracker({ minHits: 1 });
    expect(() => tracker.update([at(0), { box: { x1: NaN } }])).toThrow(/items\[1\].box/);
    expect(() => tracker.update([null])).toThrow(/items\[0\].box/);
    expect(tracker.update([])).toEqual({ tracks: [], count: 0 });
  });
});

describe('poses', () => {
  test('head and root never flip, even when the first sighting is the wrong one', () => {
    const tracker = createTracker();
    const signs = [-1, 1, 1, 1, 1, -1, 1, -1, -1, -1, -1, -1];
    const tracks = signs.map((sign) => tracker.update([sideFruit(0, sign)]).tracks[0]);
    expect(tracks[3]).not.toHaveProperty('head');
    expect(tracks[3]).not.toHaveProperty('pose');
    for (const { head, root, pose } of tracks.slice(4)) {
      expect([head.x, root.x, pose.position.x]).toEqual(
        [130, 70, -0.05].map((value) => expect.closeTo(value)),
      );
      expect(rotate(pose.orientation, { x: 0, y: 0, z: 1 }).x).toBeCloseTo(-1);
    }
    expect(tracks.at(-1).endsAgreement).toBe(5 / 12);
  });

  test.each([
    [true, 0],
    [false, 0.015],
  ])('are smoother than their readings, and do not lag (stationary: %s)', (stationary, speed) => {
    const random = seededRandom(1);
    const tracker = createTracker({ stationary });
    const errors = repeat(200, (i) => {
      const [track] = tracker.update([sideFruit(speed * i + 0.002 * gaussian(random))]).tracks;
      return track?.pose.position.x - (speed * i - 0.05);
    }).slice(10);
    expect(Math.hypot(...errors) / Math.sqrt(errors.length)).toBeLessThan(0.0013);
  });

  test('are not reported stale', () => {
    const frames = [...repeat(5, () => [sideFruit(0)]), []];
    expect(feed(createTracker(), frames).tracks[0].pose).toBeUndefined();
    expect(feed(createTracker({ stationary: true }), frames).tracks[0].pose.position.x).toBeCloseTo(-0.05);
  });
});

describe('trackFrames', () => {
  async function* camera(count, state = {}) {
    try {
      for (let i = 0; i < count; i++) yield await sleep(1, i);
      if (state.error) throw state.error;
    } finally {
      state.isClosed = true;
    }
  }
  const slowly = (i) => sleep(12, group(3 * i));
  async function collect(frames) {
    const all = [];
    for await (const frame of frames) all.push(frame);
    return all;
  }

  test('takes every frame of a recording', async () => {
    expect((await collect(trackFrames(camera(6), slowly))).map(({ index }) => index)).toEqual([
      0, 1, 2, 3, 4, 5,
    ]);
  });

  test('drops the stale frames of a live source, and hands each one back', async () => {
    const dropped = [];
    const all = await collect(
      trackFrames(camera(80), slowly, { live: true, onDrop: (i) => dropped.push(i) }),
    );
    expect(dropped.length).toBeGreaterThan(0);
    expect([...dropped, ...all.map(({ frame }) => frame)].sort((a, b) => a - b)).toEqual(
      repeat(80, (i) => i),
    );
    expect(all.at(-1)).toMatchObject({ index: 79, count: 4 });
  });

  test("closes a live source when the loop is left, and passes on the source's error", async () => {
    const state = {};
    for await (const { index } of trackFrames(camera(Infinity, state), slowly, { live: true }))
      if (index > 5) break;
    await expect.poll(() => state.isClosed).toBe(true);
    const failing = camera(3, { error: new Error('unplugged') });
    await expect(collect(trackFrames(failing, slowly, { live: true }))).rejects.toThrow('unplugged');
  });
});
