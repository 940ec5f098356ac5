import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { dragonFruitCommand } from '../../src/cli/dragon-fruit.js';
import { litchiCommand } from '../../src/cli/litchi.js';
import { decodeClassPng } from '../../src/labels/class-png.js';
import { scratch } from '../node/scratch.js';
import '../runtime/runtimes.js';
import { runCommand } from './run-command.js';

const DRAGON_FRUIT = 'examples/scenes/dragon-fruit.jpg';
const LITCHI = 'examples/scenes/litchi.jpg';

async function json(command, ...args) {
  const { lines, errors, status } = await runCommand(command, ...args, '--json');
  expect([lines.length, errors, status]).toEqual([1, [], 0]);
  return lines[0];
}

/** The same JSON, with every number good to half a pixel. */
const roughly = (line) =>
  JSON.parse(line, (_, value) => (typeof value === 'number' ? expect.closeTo(value, 0) : value));

it.each([[[]], [['--method', 'paper']]])('finds the same dragon fruit in both runtimes %j', async (flags) => {
  const node = await json(dragonFruitCommand(), DRAGON_FRUIT, ...flags, '--runtime', 'node');
  const side = JSON.parse(node).fruit.find(({ posture }) => posture === 'side');
  expect(Object.keys(side)).toEqual(
    expect.arrayContaining(['score', 'box', 'center', 'head', 'root', 'ellipse']),
  );
  expect(side).not.toHaveProperty('mask');
  expect(JSON.parse(await json(dragonFruitCommand(), DRAGON_FRUIT, ...flags, '--runtime', 'web'))).toEqual(
    roughly(node),
  );
});

it('finds the same litchi cuts in both runtimes, on branches of the mask that it writes', async () => {
  const { cuts, width, height, maskFile, overlayFile } = JSON.parse(
    await json(litchiCommand(), LITCHI, '--out', scratch()()),
  );
  const mask = decodeClassPng(readFileSync(maskFile));
  expect(mask.shape).toEqual([height, width]);
  expect(mask.get(Math.round(cuts[0].point.y), Math.round(cuts[0].point.x))).toBe(1);
  expect(await sharp(overlayFile).metadata()).toMatchObject({ width, height });
  expect(JSON.parse(await json(litchiCommand(), LITCHI, '--runtime', 'web')).cuts).toEqual(
    roughly(JSON.stringify(cuts)),
  );
});

it('prints a table, which says so when there is no fruit', async () => {
  const grey = sharp({ create: { width: 90, height: 1, channels: 3, background: '#777' } });
  const path = scratch({ 'grey.png': await grey.png().toBuffer() });
  const { lines } = await runCommand(dragonFruitCommand(), path('grey.png'), DRAGON_FRUIT);
  expect(lines[0]).toMatch(/^file +posture +score +center +head +root +direction/);
  expect(lines[1]).toMatch(/grey.png +none$/);
  expect(lines.join('\n')).toMatch(/side +\d\.\d\d( +-?\d+, -?\d+){3} +-?\d+°/);
});

it('names a model of the wrong kind', async () => {
  const running = runCommand(litchiCommand(), LITCHI, '--model', 'models/dragon-fruit-detector.onnx');
  await expect(running).rejects.toThrow(/dragon-fruit-detector.onnx: this is a detection model/);
});

it("refuses a detector's flag that litchi would pass over", async () => {
  await expect(runCommand(litchiCommand(), LITCHI, '--score', '0.8')).rejects.toThrow(/--cut-score/);
});
