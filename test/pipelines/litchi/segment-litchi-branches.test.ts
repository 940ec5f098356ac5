import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { segmentLitchiBranches } from '../../../src/index.js';
import { blank, maskOf, noise, paintEllipse, paintStroke } from '../../support/synthetic.js';

const size = { width: 400, height: 400 };
const RADIUS = 24;

/** A stalk comes down to a fork at (x, 150). One side forks again; three fruit hang below. */
function paintCluster(mask, x, fruitId = 2) {
  paintStroke(mask, [x, 20, x, 150, x - 50, 230], 5);
  paintStroke(mask, [x, 150, x + 25, 195, x + 2, 250], 5);
  paintStroke(mask, [x + 25, 195, x + 55, 240], 5);
  const centers = [
    { x: x - 56, y: 252 },
    { x: x - 2, y: 272 },
    { x: x + 60, y: 262 },
  ];
  for (const center of centers) paintEllipse(mask, center, RADIUS, RADIUS, 0, fruitId);
  return centers.map(({ x, y }) => ({ x1: x - RADIUS, y1: y - RADIUS, x2: x + RADIUS, y2: y + RADIUS }));
}

function run(mask, options = {}, classes = undefined, stages = {}) {
  const segmenter = Object.assign(async () => [{ mask }], { classes });
  return segmentLitchiBranches(mask, { segmenter, ...stages }, options);
}

function expectAboveFork(cuts, x) {
  expect(cuts).toHaveLength(1);
  const [{ point, direction, width }] = cuts;
  expect(point.x).toBe(x);
  expect(point.y).toBeLessThan(147);
  expect(point.y).toBeGreaterThan(150 - 2 * RADIUS);
  expect(direction.y).toBeGreaterThan(0.98);
  expect(Math.abs(width - 5)).toBeLessThanOrEqual(1);
}

describe('cuts', () => {
  it('cuts the common stalk just above its first fork', async () => {
    const mask = blank(size);
    paintCluster(mask, 200);
    const { cuts, graph } = await run(mask);
    expectAboveFork(cuts, 200);
    expect(graph.nodes.filter(({ kind }) => kind === 'fork')).toHaveLength(2);
  });

  it('is not misled by a twig without fruit, or by a leaf across the stalk', async () => {
    const mask = blank(size);
    paintCluster(mask, 200);
    paintStroke(mask, [200, 60, 290, 90], 5);
    paintStroke(mask, [190, 134, 210, 134], 6, 0);
    const { cuts } = await run(mask);
    expectAboveFork(cuts, 200);
    expect(mask.get(cuts[0].point.y, 200)).toBe(1);
  });

  it('gives a cut each to two clusters on one limb', async () => {
    const mask = paintStroke(blank(size), [10, 20, 390, 20], 9);
    paintCluster(mask, 85);
    paintCluster(mask, 310);
    const { cuts } = await run(mask);
    for (const x of [85, 310])
      expectAboveFork(
        cuts.filter(({ point }) => Math.abs(point.x - x) < 110),
        x,
      );
  });

  it('cuts a lone fruit just above it', async () => {
    const mask = paintStroke(blank(size), [200, 20, 200, 155], 5);
    paintEllipse(mask, { x: 200, y: 174 }, RADIUS, RADIUS, 0, 2);
    expectAboveFork((await run(mask)).cuts, 200);
  });

  it('cuts beside the fruit where the wood goes on past it', async () => {
    const mask = paintStroke(blank(size), [200, 10, 200, 146, 330, 200], 5);
    paintEllipse(mask, { x: 196, y: 174 }, RADIUS, RADIUS, 0, 2);
    expectAboveFork((await run(mask)).cuts, 200);
  });

  it('cuts no wood that bears no fruit', async () => {
    const mask = blank(size);
    paintCluster(mask, 200, 0);
    expect((await run(mask, {}, ['background', 'branch', 'fruit'])).cuts).toEqual([]);
  });

  it('gives finite cuts on wood, best first, for any mask', async () => {
    const property = fc.asyncProperty(fc.nat(), fc.integer({ min: 1, max: 60 }), async (seed, height) => {
      const [wood, fruit] = [0, 1].map((n) => noise({ width: 50, height }, seed + n, 0.3));
      const mask = maskOf(50, height, (x, y) => (fruit.get(y >> 3, x >> 3) ? 2 : wood.get(y, x)));
      const { cuts } = await run(mask, { minScore: 0 });
      cuts.forEach(({ point, direction, width, score }, i) => {
        expect(mask.get(point.y, point.x)).toBe(1);
        expect(Math.hypot(direction.x, direction.y)).toBeCloseTo(1);
        expect(width).toBeGreaterThan(0);
        expect(score).toBeGreaterThanOrEqual(0);
        expect(score).toBeLessThanOrEqual(cuts[i - 1]?.score ?? 1);
      });
    });
    await fc.assert(property, { numRuns: 40 });
  });
});

describe('a model that knows only branches', () => {
  const mask = blank(size);
  const fruitBoxes = paintCluster(mask, 200, 0);
  const classes = ['background', 'branch'];

  it('takes fruit boxes from the caller or from a detector', async () => {
    expectAboveFork((await run(mask, { fruitBoxes }, classes)).cuts, 200);
    const detector = async () => fruitBoxes.map((box) => ({ box, score: 1, classId: 0 }));
    expectAboveFork((await run(mask, {}, classes, { detector })).cuts, 200);
    expect((await run(mask, { fruitBoxes: [] }, classes)).cuts).toEqual([]);
  });

  it('does without them, and is less sure', async () => {
    const { cuts } = await run(mask, {}, classes);
    expectAboveFork(cuts, 200);
    expect(cuts[0].score).toBeLessThan((await run(mask, { fruitBoxes }, classes)).cuts[0].score);
  });
});

describe('classes', () => {
  it('renumbers them by name', async () => {
    const { mask } = await run(
      maskOf(4, 1, (x) => x),
      {},
      ['background', 'Litchi', 'leaf', 'main_stem'],
    );
    expect([...mask.data]).toEqual([0, 2, 0, 1]);
  });

  it('refuses a model without branches, and bad options', async () => {
    await expect(run(blank(size), {}, ['sky', 'road', 'car'])).rejects.toThrow(/sky, road, car.*branch/);
    await expect(run(blank(size), { minScore: 30 })).rejects.toThrow(/minScore/);
    await expect(run(blank(size), { fruitBoxes: [{ x1: 0 }] })).rejects.toThrow(/fruitBoxes\[0\]/);
  });
});
