import { castRays, gaussian, type Body } from '../../../examples/robot/render.js';
import { seededRandom } from '../../../src/core/random.js';
import { createTracker } from '../../../src/pipelines/tracking/index.js';

const LENS = { width: 160, height: 120, fx: 150, fy: 150, cx: 79.5, cy: 59.5 };
/** Boxes are reported as for 640×480. */
const SCALE = 4;
const FRUIT = 50;
const ROW_LENGTH = 6;
/** A detector misses slivers. */
const MIN_VISIBLE_PIXELS = 40;

export const USUAL = { dropped: 0.1, speed: 0.015, shake: 0.003, jitter: 2, strays: 0.1, depths: [0.7, 0.8] };
/** So deep a row that near fruit pass before far ones, and hide some of them wholly for many frames. */
export const DEEP = { depths: [0.55, 1] };

/** Fruit at the given distances from the camera's path, in metres. They may touch. */
function plantRow(random: () => number, [near, far]: number[]): Body[] {
  const row: Body[] = [];
  while (row.length < FRUIT) {
    const z = near + (far - near) * random();
    const center: Body['center'] = [ROW_LENGTH * random(), 0.6 * z * (random() - 0.5), z];
    if (row.some((other) => Math.hypot(...other.center.map((value, i) => value - center[i])) < 0.1)) continue;
    const turn = 2 * Math.PI * random();
    const radius = 0.035 + 0.01 * random();
    row.push({ center, axis: [Math.cos(turn), Math.sin(turn), 0], radius, halfLength: 1.3 * radius });
  }
  return row;
}

/** The box round what is visible of each fruit. */
function visibleBoxes(bodies: Body[]) {
  const { body, width } = castRays(bodies, LENS, 2);
  const boxes = bodies.map((_, fruit) => ({ fruit, area: 0, x1: Infinity, y1: Infinity, x2: 0, y2: 0 }));
  for (let i = 0; i < body.length; i++) {
    if (body[i] < 0) continue;
    const box = boxes[body[i]];
    const x = i % width;
    const y = (i - x) / width;
    box.area++;
    box.x1 = Math.min(box.x1, x);
    box.y1 = Math.min(box.y1, y);
    box.x2 = Math.max(box.x2, x + 1);
    box.y2 = y + 1;
  }
  return boxes.filter(({ area }) => area >= MIN_VISIBLE_PIXELS);
}

/** Tracks a shaky pan of uneven speed past 50 fruit. A switch is a fruit whose id differs from its last one. */
export function pan(seed: number, conditions = {}) {
  const { dropped, speed, shake, jitter, strays, depths } = { ...USUAL, ...conditions };
  const random = seededRandom(seed);
  const row = plantRow(random, depths);
  const tracker = createTracker();
  const ids = new Map<number, number>();
  let switches = 0;
  let count = 0;
  for (let x = -0.7, frame = 0; x < ROW_LENGTH + 0.7; x += speed * (1 + 0.5 * Math.sin(frame++ / 15))) {
    const [dx, dy] = [x + shake * gaussian(random), shake * gaussian(random)];
    const bodies = row.map((body) => ({
      ...body,
      center: [body.center[0] - dx, body.center[1] - dy, body.center[2]],
    }));
    const items = visibleBoxes(bodies)
      .filter(() => random() >= dropped)
      .map(({ fruit, x1, y1, x2, y2 }) => {
        const [left, top, right, bottom] = [x1, y1, x2, y2].map(
          (edge) => SCALE * edge + jitter * gaussian(random),
        );
        return { fruit, box: { x1: left, y1: top, x2: Math.max(left, right), y2: Math.max(top, bottom) } };
      });
    const [x1, y1] = [580 * random(), 420 * random()];
    if (random() < strays) items.push({ fruit: -1, box: { x1, y1, x2: x1 + 60, y2: y1 + 60 } });
    const result = tracker.update(items);
    count = result.count;
    for (const { id, item } of result.tracks.filter(({ missed, item }) => missed === 0 && item.fruit >= 0)) {
      if ((ids.get(item.fruit) ?? id) !== id) switches++;
      ids.set(item.fruit, id);
    }
  }
  return { count, switches };
}
