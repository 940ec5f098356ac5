import { describe, expect, it } from 'vitest';
import { YOLO_FORMATS } from '../../src/postprocess/yolo/formats.js';
import { createDetector, createSegmenter, inspectModel } from '../../src/runtime/index.js';
import { constantModel, floats, frameOf } from './graphs.js';
import { failure, open, RUNTIMES } from './runtimes.js';
import { corners, OBJECTS, yoloOutputs } from './yolo-outputs.js';

// Shrunk by two into rows 16 to 48 of the input, or rows 0 to 32 for YOLOX.
const photo = frameOf(128, 64, () => [9, 9, 9]);
const near = (values) => values.map((value) => expect.closeTo(value, 3));
const ultralytics = (task, more = {}) => ({
  metadata: {
    task,
    names: `{0: "it's green", 1: '荔枝 \\'ripe\\''}`,
    imgsz: '[64, 64]',
    stride: '32',
    ...more,
  },
});

async function detect(format, card = {}, ort = undefined) {
  const output = { format, anchors: 'yolov7', keypoints: ['head', 'root'] };
  return createDetector(await open(constantModel(yoloOutputs(format)), ort), { output, ...card })(photo);
}

describe.each(RUNTIMES)('%s', (_, ort) => {
  it.each(YOLO_FORMATS)('reads %s', async (format) => {
    const found = await detect(format, { input: { fit: 'letterbox' } }, ort);
    expect(found.map(({ classId, score }) => [classId, score])).toEqual([near([1, 0.9]), near([0, 0.6])]);
    OBJECTS.forEach(({ x, y, width, height }, i) => {
      const { box, rotatedBox } = found[i];
      const object = { x: 2 * x, y: 2 * (y - 16), width: 2 * width, height: 2 * height };
      if (!format.endsWith('-obb')) return expect(Object.values(box)).toEqual(near(corners(object)));
      const center = { x: object.x - 0.5, y: object.y - 0.5 };
      const [wide, high, angle] = near([object.width, object.height, 0.5]);
      expect(rotatedBox).toEqual({ center, width: wide, height: high, angle });
    });
  });
});

it.each(['yolov7-seg', 'yolov8-seg', 'end2end-seg'])(
  'crops the masks of %s to their boxes',
  async (format) => {
    const [first, second] = await detect(format);
    expect(first.mask.shape).toEqual([24, 32]);
    expect([...first.mask.data]).toEqual(Array.from({ length: 24 * 32 }, (_, i) => Number(i % 32 < 16)));
    expect([...second.mask.data]).toEqual(Array.from({ length: 40 * 16 }, (_, i) => Number(i < 20 * 16)));
  },
);

it.each(['yolov8-pose', 'end2end-pose'])('puts the keypoints of %s on pixel centres', async (format) => {
  const [{ keypoints }] = await detect(format);
  expect(keypoints.head).toEqual({ x: 35.5, y: 23.5, score: expect.closeTo(0.8) });
  expect(keypoints.root).toEqual({ x: 43.5, y: 25.5, score: expect.closeTo(0.3) });
});

it('gives YOLOX unscaled BGR at the top left', async () => {
  const session = await open(constantModel(yoloOutputs('yolox')));
  let seen;
  const spy = { ...session, run: (feeds) => session.run((seen = feeds)) };
  await createDetector(spy, { output: { format: 'yolox' } })(frameOf(128, 64, () => [1, 2, 3]));
  expect([0, 4095, 4096, 8192].map((at) => seen.images.data[at])).toEqual([3, 114, 2, 1]);
});

it.each([
  ['yolov7-grid', floats([32, 32, 8, 8, 1, 0.5, 0.75, 0.125], [1, 1, 8])],
  [
    'yolov8',
    floats(
      [32, 32, 8, 8, 0.5, 0.75, 0.125].flatMap((value) => [value, ...Array(83).fill(0)]),
      [1, 7, 84],
    ),
  ],
])("gives a box's second class only with multiLabel, in %s", async (format, output) => {
  const session = await open(constantModel([output]));
  const found = async (multiLabel) =>
    (await createDetector(session, { output: { format, multiLabel } })(photo)).map((one) => [
      one.classId,
      one.score,
    ]);
  expect(await found(undefined)).toEqual([[1, 0.75]]);
  expect(await found(true)).toEqual([
    [1, 0.75],
    [0, 0.5],
  ]);
});

it('scores a one-class v7 model by objectness alone, and takes an empty end-to-end list', async () => {
  const grid = await open(constantModel([floats([32, 32, 8, 8, 0.75, 0.001], [1, 1, 6])]));
  expect(await createDetector(grid, { output: { format: 'yolov7-grid' } })(photo)).toMatchObject([
    { score: 0.75 },
  ]);
  expect(await createDetector(await open(constantModel([floats([], [0, 7])])))(photo)).toEqual([]);
});

it.each(['yolov7-grid', 'yolov7-seg', 'yolov7-end2end', 'yolov7-tensorrt', 'yolov8-seg'])(
  'tells %s from its shapes',
  async (format) => {
    const card = await inspectModel(await open(constantModel(yoloOutputs(format))));
    expect(card).toMatchObject({ task: 'detection', output: { format } });
  },
);

it.each([
  ['yolov8', /could be yolov8 or yolov8-obb;/],
  ['yolox', /could be yolox or yolov7-grid;/],
  ['end2end-obb', /could be end2end-obb or yolov7-grid;/],
])('refuses to guess %s', async (format, message) => {
  const session = await open(constantModel(yoloOutputs(format)));
  expect(() => createDetector(session)).toThrow(failure('INVALID_MODEL', message));
});

it.each([
  ['yolov8', ultralytics('detect')],
  ['yolov8-obb', ultralytics('obb', { end2end: 'False' })],
  ['end2end', ultralytics('detect', { args: "{'batch': 1, 'nms': True}" })],
  ['end2end-pose', ultralytics('pose', { end2end: 'True', kpt_shape: '[2, 3]' })],
])("reads %s from Ultralytics' metadata", async (format, options) => {
  const detector = createDetector(await open(constantModel(yoloOutputs(format), options)));
  expect(detector.card.output.format).toBe(format);
  expect(detector.classes).toEqual(["it's green", "荔枝 'ripe'"]);
  expect(await detector(photo)).toHaveLength(2);
});

it.each([
  ['yolov7-raw', {}, /anchors: expected 'yolov7'/],
  ['yolov8', { classes: ['a', 'b', 'c'], output: { format: 'yolov8' } }, /7 numbers an object for 3 classes/],
  ['yolov7-grid', { output: { format: 'yolov8' } }, /objects along the last axis/],
  ['end2end', { classes: ['one'], output: { format: 'end2end' } }, /a known class/],
])('names what is wrong with a card for %s', async (format, card, message) => {
  const detector = createDetector(await open(constantModel(yoloOutputs(format))), card);
  await expect(detector(photo)).rejects.toThrow(failure('INVALID_MODEL', message));
});

it('makes a segmenter of a -seg model', async () => {
  const segmenter = createSegmenter(
    await open(constantModel(yoloOutputs('yolov8-seg'), ultralytics('segment'))),
  );
  const [{ mask, confidenceAt }] = await segmenter([photo]);
  expect(segmenter.classes).toHaveLength(3);
  expect([mask.get(24, 30), mask.get(24, 50), mask.get(30, 88)]).toEqual([2, 0, 1]);
  expect(confidenceAt({ x: 30, y: 24 })).toBeCloseTo(0.9);
});
