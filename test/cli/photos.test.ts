import { readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { detectCommand } from '../../src/cli/detect.js';
import { inspectCommand } from '../../src/cli/inspect.js';
import { segmentCommand } from '../../src/cli/segment.js';
import { decodeClassPng } from '../../src/labels/class-png.js';
import { scratch } from '../node/scratch.js';
import { chainModel, constantModel } from '../runtime/graphs.js';
import { yoloOutputs } from '../runtime/yolo-outputs.js';
import { runCommand } from './run-command.js';

const plain = (background) =>
  sharp({ create: { width: 128, height: 64, channels: 3, background } })
    .png()
    .toBuffer();
const [green, blue] = await Promise.all([plain('#0f0'), plain('#00f')]);
const models = {
  'colors.onnx': chainModel({ dims: [1, 3, 16, 16] }, [['Identity']]),
  'v8.onnx': constantModel(yoloOutputs('yolov8')),
  'seg.onnx': constantModel(yoloOutputs('yolov8-seg')),
};
const segment = (path, ...args) =>
  runCommand(segmentCommand(), '--model', path('colors.onnx'), '--scaling', 'signed', '--json', ...args);
const classIn = (file) => decodeClassPng(readFileSync(file)).get(0, 0);

it('goes on past bad photos, with one line for each, and passes over other files', async () => {
  const others = { 'in/notes.txt': '', 'in/._1.png': 'x', 'in/1.mask.png': green, 'none/a.txt': '' };
  const path = scratch({ ...models, ...others, 'in/10.PNG': green, 'in/2.png': blue, 'in/3\nx.jpg': 'text' });
  const { lines, errors, status } = await segment(
    path,
    path('in'),
    path('gone.jpg'),
    path('none'),
    path('in/2.png'),
  );
  expect(lines.map((line) => JSON.parse(line))).toEqual([
    { file: path('in/2.png'), width: 128, height: 64, classes: [{ classId: 2, pixels: 8192, share: 1 }] },
    expect.objectContaining({ file: path('in/10.PNG') }),
  ]);
  const causes = [/gone.jpg: .*no such file/, /none: no JPEG/, /3 x.jpg: not a photo/];
  expect(errors).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(status).toBe(1);
});

it('keeps apart the pictures of photos with one name, within a run and between runs', async () => {
  const path = scratch({
    ...models,
    'a/x.png': green,
    'b/x.png': blue,
    'b/x-2.png': green,
    'c/x.png': green,
  });
  await segment(path, path('a'), path('b'), '--out', path('out'));
  await segment(path, path('c'), '--out', path('out'));
  const { lines, status } = await segment(path, path('b/x.png'), '--out', path('out'));
  expect([JSON.parse(lines[0]).maskFile, status]).toEqual([path('out/x-3.mask.png'), 0]);
  expect(['x', 'x-2', 'x-3', 'x-4'].map((name) => classIn(path(`out/${name}.mask.png`)))).toEqual([
    1, 1, 2, 1,
  ]);
  expect(readdirSync(path('out'))).toHaveLength(8);
});

it('never replaces a file that it did not write, nor one that it reads', async () => {
  const path = scratch({ ...models, 'x.png': green, 'x.mask.png': 'labels', 'y.png': blue });
  await segment(path, path(), '--out', path());
  expect([readFileSync(path('x.mask.png'), 'utf8'), classIn(path('x-2.mask.png'))]).toEqual(['labels', 1]);
  const { lines } = await segment(path, path('y.png'), path('y.overlay.jpg'), '--out', path());
  expect(JSON.parse(lines[0]).overlayFile).toBe(path('y-2.overlay.jpg'));
});

it('detects, with flags over a card file', async () => {
  const card =
    '\ufeff# Mine\r\nclasses: [green, ripe]\r\noutput: { format: yolov8, scoreThreshold: 0.05 }\r\n';
  const path = scratch({ ...models, 'a.png': green, 'card.yaml': card });
  const args = [path('a.png'), '--model', path('v8.onnx'), '--card', path('card.yaml')];
  expect((await runCommand(detectCommand(), ...args)).lines).toHaveLength(4);
  const { lines } = await runCommand(detectCommand(), ...args, '--score', '0.8');
  expect(lines.map((line) => line.split(/ {2,}/))).toEqual([
    ['file', 'class', 'score', 'box'],
    [path('a.png'), 'ripe', '0.90', '24, 12, 56, 36'],
  ]);
});

it("gives instance masks as outlines in the photo's pixels", async () => {
  const path = scratch({ ...models, 'a.png': green });
  const { lines } = await runCommand(detectCommand(), path('a.png'), '--model', path('seg.onnx'), '--json');
  const [outline] = JSON.parse(lines[0]).objects[0].outlines;
  expect(outline.map(({ x, y }) => `${x},${y}`).sort()).toEqual(['24,12', '24,35', '39,12', '39,35']);
});

it('stops at a model that it cannot read, and lists the candidates', async () => {
  const path = scratch({ ...models, 'a.png': green });
  const running = runCommand(detectCommand(), path('a.png'), '--model', path('v8.onnx'));
  await expect(running).rejects.toThrow(/v8.onnx: .*yolov8 or yolov8-obb.*--format/);
});

it('prints a card that it takes back', async () => {
  const path = scratch(models);
  const first = await runCommand(
    inspectCommand(),
    path('colors.onnx'),
    '--scaling',
    'imagenet',
    '--classes',
    'no, 1,c',
  );
  expect(first.lines).toContain('task: segmentation');
  const card = scratch({ 'card.yaml': first.lines.join('\n') })('card.yaml');
  expect(await runCommand(inspectCommand(), path('colors.onnx'), '--card', card)).toEqual(first);
});
