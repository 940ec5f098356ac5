import { readFileSync } from 'node:fs';
import { encode } from 'fast-png';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { castRays } from '../../examples/robot/render.js';
import { dragonFruitCommand } from '../../src/cli/dragon-fruit.js';
import { litchiCommand } from '../../src/cli/litchi.js';
import { readDepth } from '../../src/node/read-rgbd.js';
import { scratch } from '../node/scratch.js';
import { chainModel, constantModel, floats } from '../runtime/graphs.js';
import { runCommand } from './run-command.js';

const lens = { width: 640, height: 480, fx: 600.5, fy: 600.5, cx: 319.5, cy: 239.5 };
const fruit = { center: [0, 0, 0.6], axis: [0, 0, -1], halfLength: 0.05, radius: 0.04 };
const depthPng = ({ depth, width, height }) =>
  encode({
    width,
    height,
    channels: 1,
    depth: 16,
    data: Uint16Array.from(depth, (z) => Math.round(1000 * z)),
  });
const photo = await sharp({ create: { ...lens, channels: 3, background: '#282' } })
  .png()
  .toBuffer();
const card = { task: 'detection', classes: ['side', 'front'], output: { format: 'end2end' } };
const files = {
  'photos/a.png': photo,
  'photos/b.png': photo,
  'depth/a.png': depthPng(castRays([fruit], lens, 1)),
  'camera.yaml': readFileSync('examples/robot/camera.yaml'),
  // One front fruit, 80 pixels wide, in the middle of the photo.
  'detector.onnx': constantModel([floats([28, 28, 36, 36, 0.9, 1], [1, 1, 6])], {
    metadata: { orchard_vision: JSON.stringify(card) },
  }),
};
const locate = (path, photos, depth, ...flags) =>
  runCommand(
    dragonFruitCommand(),
    path(photos),
    '--detector',
    path('detector.onnx'),
    '--depth',
    path(depth),
    '--camera',
    path('camera.yaml'),
    ...flags,
  );

it("gives a pose in the robot's frame, and names a photo whose depth is missing", async () => {
  const path = scratch(files);
  const { lines, errors, status } = await locate(
    path,
    'photos',
    'depth',
    '--json',
    '--to-robot',
    '0,0,0.4,-.5,.5,-.5,.5',
  );
  const [x, y, z] = [0.6, 0, 0.4].map((value) => expect.closeTo(value, 2));
  expect(JSON.parse(lines[0]).fruit[0].pick.pose.position).toEqual({ x, y, z });
  expect([lines.length, errors, status]).toEqual([1, [expect.stringMatching(/b.png: its depth image/)], 1]);
});

it('prints the pose under its heading', async () => {
  const { lines } = await locate(scratch(files), 'photos/a.png', 'depth/a.png');
  expect(lines[1].slice(lines[0].indexOf('position'))).toMatch(/^-?0.000, -?0.000, 0.(60|59)/);
});

it('refuses depth that cannot be meant', async () => {
  const path = scratch(files);
  await expect(locate(path, 'photos', 'depth/a.png')).rejects.toThrow(/cannot serve 2 photos/);
  await expect(runCommand(litchiCommand(), path('photos'), '--depth', path('depth'))).rejects.toThrow(/both/);
  expect((await locate(path, 'photos/a.png', 'photos/b.png')).errors[0]).toMatch(/raw depth/);
});

it('reads 16-bit and float depth untouched', async () => {
  const data = Uint16Array.of(0, 1, 255, 256, 1234, 65_535);
  const png = await readDepth(encode({ width: 3, height: 2, channels: 1, depth: 16, data }));
  expect([png.shape, png.data]).toEqual([[2, 3], data]);
  // Written by OpenCV's imwrite.
  expect((await readDepth('test/cli/depth.tiff')).data).toEqual(
    Float32Array.of(0, 0.001, 0.6125, NaN, 300, Infinity),
  );
});

it('gives litchi cuts their poses too', async () => {
  const stalk = { center: [0, -0.05, 0.6], axis: [0, 1, 0], halfLength: 0.06, radius: 0.003, isStalk: true };
  const berry = { center: [0, 0.02, 0.6], axis: [0, 1, 0], halfLength: 0.018, radius: 0.018 };
  const view = castRays([stalk, berry], lens, 1);
  // The model takes red for background, green for branch and blue for fruit.
  const colors = Uint8Array.from({ length: 3 * view.body.length }, (_, i) =>
    view.body[Math.floor(i / 3)] + 1 === i % 3 ? 255 : 0,
  );
  const path = scratch({
    ...files,
    'a.png': encode({ width: 640, height: 480, channels: 3, data: colors }),
    'depth.png': depthPng(view),
    'colors.onnx': chainModel({ dims: [1, 3, 480, 640] }, [['Identity']]),
  });
  const flags = [
    '--model',
    path('colors.onnx'),
    '--scaling',
    'signed',
    '--depth',
    path('depth.png'),
    '--camera',
    path('camera.yaml'),
  ];
  const { lines } = await runCommand(litchiCommand(), path('a.png'), '--json', ...flags);
  const { point, direction } = JSON.parse(lines[0]).cuts[0].pick;
  expect([point.x, point.z, direction.y]).toEqual([0, 0.6, 1].map((value) => expect.closeTo(value, 2)));
});
