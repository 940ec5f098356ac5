import sharp from 'sharp';
import { expect, it } from 'vitest';
import { drawDetections, drawDragonFruit, drawLitchi, drawMask } from '../../src/draw/index.js';
import { skeletonGraph } from '../../src/morphology/index.js';
import { maskOf } from '../support/synthetic.js';

const size = { width: 100, height: 80 };
const box = { x1: 20, y1: 30, x2: 80, y2: 70 };

/** The overlay as an SVG renderer paints it: a function from a position to red, green, blue and alpha. */
async function render(svg) {
  const data = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  return (x, y) => [...data.subarray(4 * (y * size.width + x)).subarray(0, 4)];
}

it('covers the very pixels of a mask, and leaves its holes', async () => {
  const isRing = (x, y) => x >= 10 && x < 40 && y >= 5 && y < 30 && !(x > 20 && x < 30 && y > 10 && y < 20);
  const mask = maskOf(100, 80, isRing);
  mask.set(60, 70, 7);
  const at = await render(drawMask(mask));
  for (const [x, y] of [
    [9, 9],
    [10, 9],
    [39, 9],
    [40, 9],
    [15, 4],
    [15, 5],
    [25, 15],
    [70, 60],
  ]) {
    expect(at(x, y)[3] > 50, `${x}, ${y}`).toBe(mask.get(y, x) > 0);
  }
  expect(at(70, 60)[0]).not.toBe(at(15, 9)[0]);
});

it('keeps names and addresses as text', async () => {
  const classes = ['</text><script>&\u0000'];
  const svg = drawDetections([{ box, score: 0.5, classId: 0 }], size, { classes, background: '"onload="x' });
  expect(svg).not.toMatch(/<script|"onload/);
  expect((await render(svg))(20, 50)[3]).toBeGreaterThan(0);
});

it("tells a fruit's head from its root", async () => {
  const ends = { head: { x: 70, y: 50 }, root: { x: 30, y: 50 } };
  const fruit = [{ posture: 'side', score: 1, box, center: { x: 50, y: 50 }, ...ends }];
  const at = await render(drawDragonFruit({ fruit }, size, { lineWidth: 2 }));
  expect([at(70, 50), at(30, 50)]).toEqual([
    [255, 234, 0, 255],
    [41, 98, 255, 255],
  ]);
});

it('draws a cut across its stalk', async () => {
  const mask = maskOf(100, 80, (x) => Math.abs(x - 50) < 2);
  const cuts = [{ point: { x: 50, y: 40 }, direction: { x: 0, y: 1 }, width: 3, score: 1 }];
  const at = await render(drawLitchi({ mask, graph: skeletonGraph(mask), cuts }, size));
  expect([at(45, 40), at(45, 60)]).toEqual([
    [255, 23, 68, 255],
    [0, 0, 0, 0],
  ]);
});
