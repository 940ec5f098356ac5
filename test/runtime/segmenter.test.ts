import { describe, expect, it, vi } from 'vitest';
import { createClassifier, createDetector, createSegmenter, inspectModel } from '../../src/runtime/index.js';
import { castTo, chainModel, constantModel, floats, frameOf, onnxModel } from './graphs.js';
import { failure, open, RUNTIMES } from './runtimes.js';

// The models here take a pixel's strongest colour channel for its class.
const COLORS = [
  [250, 5, 5],
  [5, 250, 5],
  [5, 5, 250],
];
const classAt = (x, y) => (x < 16 ? 0 : y < 8 ? 1 : 2);
const photo = frameOf(48, 32, (x, y) => COLORS[classAt(x, y)]);
const truth = Array.from({ length: 48 * 32 }, (_, i) => classAt(i % 48, Math.floor(i / 48)));
const plain = (classId, width = 10) => frameOf(width, 7, () => COLORS[classId]);

const NCHW = { dims: ['batch', 3, 16, 24] };
const NHWC = { dims: [1, 16, 24, 3] };
const signed = { input: { scaling: 'signed' } };
const green = ['Gather', { axis: 1 }, { type: 'int32', data: Int32Array.of(1), dims: [1] }];
const same = ['Identity'];

const SEGMENTERS = {
  logits: [NCHW, [same]],
  probabilities: [NCHW, [['Softmax', { axis: 1 }]]],
  'an int64 label map': [NCHW, [['ArgMax', { axis: 1, keepdims: 0 }]], 'int64'],
  'a float label map': [NCHW, [['ArgMax', { axis: 1 }], castTo('float32')]],
  'NHWC in and out': [NHWC, [same]],
  'NHWC out alone': [NCHW, [['Transpose', { perm: [0, 2, 3, 1] }]]],
  float16: [{ ...NCHW, type: 'float16' }, [same], 'float16'],
  'NHWC float16': [{ ...NHWC, type: 'float16' }, [same], 'float16'],
  'a fixed batch of 3': [{ dims: [3, 3, 16, 24] }, [same]],
  'dynamic sizes': [{ dims: [-1, 3, 'height', -1] }, [same]],
  'half the resolution': [
    NCHW,
    [
      ['AveragePool', { kernel_shape: [1, 2], strides: [1, 2] }],
      ['AveragePool', { kernel_shape: [2, 1], strides: [2, 1] }],
    ],
  ],
};

describe.each(RUNTIMES)('%s', (_, ort) => {
  it.each(Object.entries(SEGMENTERS))('segments with %s', async (_, model) => {
    const segmenter = createSegmenter(await open(chainModel(...model), ort), signed);
    const [first, second] = await segmenter([photo, plain(2)]);
    // Blending may round the one corner where three classes meet.
    expect(truth.filter((classId, i) => first.mask.data[i] !== classId).length).toBeLessThan(3);
    expect([...second.mask.data]).toEqual(Array(70).fill(2));
  });

  it('feeds bytes to a uint8 model', async () => {
    const session = await open(chainModel({ ...NHWC, type: 'uint8' }, [castTo('float32')]), ort);
    expect([...(await createSegmenter(session)([photo]))[0].mask.data]).toEqual(truth);
  });

  it.each([
    ['logits', [green]],
    ['probabilities', [green, ['Sigmoid']]],
  ])('reads one channel of %s', async (_, steps) => {
    const [{ mask, confidenceAt }] = await createSegmenter(
      await open(chainModel(NCHW, steps), ort),
      signed,
    )([photo]);
    expect([...mask.data]).toEqual(truth.map((classId) => Number(classId === 1)));
    expect(confidenceAt({ x: 40, y: 2 })).toBeCloseTo(1 / (1 + Math.exp(-122.5 / 127.5)), 3);
  });

  it.each([
    ['logits', []],
    ['probabilities', [['Flatten'], ['Softmax']]],
  ])('classifies by %s', async (_, steps) => {
    const session = await open(chainModel(NCHW, [['GlobalAveragePool'], ...steps]), ort);
    const score = expect.closeTo(1 / (1 + 2 * Math.exp(-245 / 127.5)), 3);
    const results = await createClassifier(session, signed)([plain(2), plain(0)]);
    expect(results).toEqual([2, 0].map((classId) => ({ classId, score })));
  });
});

it('batches crops of one frame size, and runs nothing for no crops', async () => {
  const session = await open(chainModel({ dims: [-1, 3, -1, -1] }, [same]));
  const run = vi.fn(session.run);
  const input = { scaling: 'unit', width: 32, fit: 'letterbox', stride: 8, maxBatch: 2 };
  const segmenter = createSegmenter({ ...session, run }, { input });
  expect(await segmenter([])).toEqual([]);
  const results = await segmenter([plain(0), plain(1), plain(2), plain(1, 28)]);
  expect(results.map(({ mask }) => [...new Set(mask.data)])).toEqual([[0], [1], [2], [1]]);
  expect(run.mock.calls.map(([feeds]) => String(feeds.images.dims))).toEqual([
    '2,3,24,32',
    '1,3,24,32',
    '1,3,8,32',
  ]);
});

it("maps keypoints to the crop's pixel centres", async () => {
  const model = onnxModel({
    input: NCHW,
    outputs: [{ name: 'keypoints' }, { name: 'logits' }],
    nodes: [
      ['Identity', ['points'], 'keypoints'],
      ['Identity', ['images'], 'logits'],
    ],
    constants: { points: floats([0.5, 0.25, 0.75], [1, 1, 3]) },
  });
  const segmenter = createSegmenter(await open(model), { ...signed, output: { keypoints: ['head'] } });
  expect((await segmenter([photo]))[0].keypoints).toEqual({ head: { x: 23.5, y: 7.5, score: 0.75 } });
});

it("takes the file's card, with the caller's fields over it", async () => {
  const card = {
    version: 1,
    task: 'segmentation',
    classes: ['a', 'b', 'c'],
    input: { scaling: 'unit', cropScale: 1.5 },
  };
  const session = await open(chainModel(NCHW, [same], 'float32', card));
  expect({ ...createSegmenter(session) }).toMatchObject({ classes: ['a', 'b', 'c'], cropScale: 1.5 });
  const [{ mask }] = await createSegmenter(session, { input: { order: 'bgr' } })([plain(0)]);
  expect(mask.get(0, 0)).toBe(2);
  expect(() => createDetector(session)).toThrow(failure('INVALID_MODEL', /is a segmentation model/));
});

it.each([
  ['segmentation', 'labels', SEGMENTERS['an int64 label map']],
  ['segmentation', 'logits', SEGMENTERS['NHWC in and out']],
  ['classification', 'probabilities', [NCHW, [['GlobalAveragePool'], ['Flatten'], ['Softmax']]]],
])('inspects %s by %s', async (task, format, model) => {
  const card = await inspectModel(await open(chainModel(...model)), signed);
  expect(card).toMatchObject({ task, input: { width: 24, height: 16 }, output: { format } });
});

it.each([
  [chainModel(NCHW, [same]), {}, /does not state how it scales pixels/],
  [chainModel({ dims: [1, 3, 8, 3] }, [same]), signed, /could be NCHW or NHWC; set input.layout/],
  [chainModel({ dims: [1, 1, 8, 8] }, [same]), signed, /three colour channels/],
  [chainModel(NCHW, [same]), { input: { scaling: 'unit', width: 32 } }, /input is fixed/],
  [chainModel(NCHW, [same]), { ...signed, classes: ['a', 'b'] }, /3 classes, and its card names 2/],
  [chainModel(NCHW, [['Log']]), signed, /NaN/],
  [constantModel([floats(Array(512).fill(2), [1, 8, 8, 8])]), signed, /set output.layout/],
  [constantModel([floats(Array(504).fill(0), [1, 6, 84])]), signed, /is it a segmenter/],
  [constantModel([floats([0.1, 0.9], [1, 2])]), signed, /is it a segmenter/],
])('refuses what it cannot tell or use (%#)', async (model, card, message) => {
  const session = await open(model);
  await expect(async () => createSegmenter(session, card)([photo])).rejects.toThrow(
    failure('INVALID_MODEL', message),
  );
});

it('keeps overlapping and later runs apart, though inputs are recycled', async () => {
  const real = await open(chainModel(NCHW, [same]));
  const echo = { ...real, run: async ({ images }) => ({ step0: images }) };
  for (const session of [real, echo]) {
    const segmenter = createSegmenter(session, signed);
    const [first] = await segmenter([plain(0)]);
    const confidence = first.confidenceAt({ x: 1, y: 1 });
    const later = await Promise.all(
      [plain(1), plain(2), frameOf(9, 9, () => [2, 1, 1])].map((crop) => segmenter([crop])),
    );
    expect(later.map(([{ mask }]) => mask.get(0, 0))).toEqual([1, 2, 0]);
    expect(first.confidenceAt({ x: 1, y: 1 })).toBe(confidence);
  }
});

it('runs a small image at its own size where the card does not enlarge', async () => {
  const session = await open(chainModel({ dims: [-1, 3, -1, -1] }, [same]));
  const run = vi.fn(session.run);
  const input = { scaling: 'unit', fit: 'letterbox', stride: 32, enlarge: false };
  const [{ mask }] = await createSegmenter({ ...session, run }, { input })([photo]);
  expect([run.mock.calls[0][0].images.dims, [...mask.data]]).toEqual([[1, 3, 32, 64], truth]);
});
