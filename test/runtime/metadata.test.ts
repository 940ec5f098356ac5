import fc from 'fast-check';
import { expect, it } from 'vitest';
import { OrchardError } from '../../src/core/index.js';
import { parseCard } from '../../src/runtime/cards/parse-card.js';
import { ultralyticsCard } from '../../src/runtime/cards/ultralytics-card.js';
import { createClassifier, createDetector, createSegmenter } from '../../src/runtime/index.js';
import { readOnnxMetadata } from '../../src/runtime/sessions/onnx-metadata.js';
import { constantModel, floats } from './graphs.js';
import { failure } from './runtimes.js';

const modelWith = (metadata) => constantModel([floats([1])], { metadata });

function endsWell(action) {
  try {
    action();
  } catch (error) {
    if (!(error instanceof OrchardError)) throw error;
  }
}

function makeStages(metadata) {
  const inputs = [{ name: 'images', type: 'float32', dims: [-1, 3, -1, -1] }];
  const session = { inputs, outputs: [{ name: 'out', dims: [1, 6, 84] }], metadata, run() {} };
  for (const create of [createDetector, createSegmenter, createClassifier]) endsWell(() => create(session));
}

it('reads back any metadata', () => {
  const text = fc.string({ unit: 'grapheme' });
  fc.assert(
    fc.property(fc.dictionary(text, text), (metadata) => {
      expect(Object.entries(readOnnxMetadata(modelWith(metadata), 'm'))).toEqual(Object.entries(metadata));
    }),
  );
});

it('ends in a result or its own error on damaged files', () => {
  const model = modelWith({ orchard_vision: '{"version":1}', names: "{0: 'a'}" });
  const edits = fc.array(fc.tuple(fc.nat(model.length - 1), fc.oneof(fc.nat(255), fc.constant(255))));
  const damaged = fc.tuple(edits, fc.nat(2 * model.length)).map(([changes, length]) => {
    const bytes = model.slice();
    for (const [at, byte] of changes) bytes[at] = byte;
    return bytes.subarray(0, length);
  });
  fc.assert(
    fc.property(fc.oneof(damaged, fc.uint8Array()), (bytes) => endsWell(() => readOnnxMetadata(bytes, 'm'))),
    { numRuns: 2000 },
  );
});

it('refuses a field whose length is negative', () => {
  const backwards = Uint8Array.of(0x3a, 0xf5, ...Array(8).fill(0xff), 0x01);
  expect(() => readOnnxMetadata(backwards, 'm')).toThrow(failure('INVALID_MODEL', /damaged/));
});

it('ends in a stage or its own error on any card', () => {
  const likely = fc.constantFrom(
    'detection',
    'yolov8-seg',
    'logits',
    'unit',
    'NHWC',
    'crop',
    1,
    64,
    [1, 1, 1],
    ['a'],
  );
  const fields = (...names) =>
    fc.dictionary(fc.constantFrom(...names), fc.oneof(likely, likely, fc.jsonValue()), { maxKeys: 2 });
  const input = fields('width', 'layout', 'scaling', 'mean', 'fit', 'stride');
  const card = fc
    .tuple(fields('version', 'task', 'classes', 'about'), input, fields('format', 'anchors', 'keypoints'))
    .map(([top, input, output]) => JSON.stringify({ ...top, input, output }));
  fc.assert(
    fc.property(fc.oneof(card, fc.json(), fc.string()), (json) => makeStages({ orchard_vision: json })),
    { numRuns: 400 },
  );
});

it("ends in a stage or its own error on any of Ultralytics' metadata", () => {
  const pieces = [
    "'",
    '"',
    '\\',
    '\\x4',
    '\\U0011ffff',
    '\\u00e9',
    '{0: ',
    ', ',
    '[',
    '64',
    '9'.repeat(30),
    'True',
  ];
  const text = fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join(''));
  const task = fc.constantFrom('detect', 'segment', 'pose', 'obb', 'classify', 'constructor');
  const metadata = fc.record({
    task,
    names: text,
    imgsz: text,
    stride: text,
    kpt_shape: text,
    end2end: text,
  });
  fc.assert(fc.property(metadata, makeStages), { numRuns: 400 });
});

it("reads Python's string literals", () => {
  const names = String.raw`{0: 'a, 1: b', 1: "it's", 2: 'tab\t\\', 3: '\xa0\u200b', 4: ''}`;
  const card = ultralyticsCard({ metadata: { task: 'detect', names, imgsz: '[384, 640]' } });
  expect(card.classes).toEqual(['a, 1: b', "it's", 'tab\t\\', '\xa0\u200b', '']);
  expect(card.input).toMatchObject({ width: 640, height: 384 });
});

it.each([
  ['{"version":2}', /version 2.*update orchard-vision/],
  ['{"input":{"widht":3}}', /card.input.widht: no such field/],
  ['{"input":{"std":[1,0,1]}}', /card.input.std.1/],
  ['{"input":{"width":1e9}}', /card.input.width/],
  ['{', /not JSON/],
])('says what is wrong with the card %s', (json, message) => {
  expect(() => parseCard(json, { name: 'm.onnx' })).toThrow(failure('INVALID_MODEL', message));
});
