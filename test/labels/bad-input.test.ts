import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { OrchardError } from '../../src/core/index.js';
import { parseResults } from '../../src/evaluate/index.js';
import * as labels from '../../src/labels/index.js';
import { grid } from '../support/grids.js';
import { coco, labelMe, SIZE, vocXml } from './support.js';

const file = 'f';
const PARSERS = {
  labelme: (text) => [labels.parseLabelMe(text, { file })],
  coco: (text) => labels.parseCoco(text, { file }).photos,
  voc: (text) => [labels.parseVocXml(text, { file })],
  yolo: (text) => [labels.parseYolo(text, { file, size: SIZE, classes: ['a', 'b'] })],
  config: (text) => [{ image: '', ...SIZE, shapes: [], config: labels.parseYoloConfig(text, { file }) }],
  results: (text) => parseResults(text, { file }).map((photo) => ({ ...photo, ...SIZE })),
};
const SAMPLES = {
  labelme: labelMe([
    {
      label: 'a',
      points: [
        [1, 2],
        [9, 8],
      ],
      shape_type: 'rectangle',
      group_id: 1,
    },
    {
      label: 'b',
      points: [
        [1, 2],
        [9, 8],
      ],
      shape_type: 'linestrip',
      description: 'width=3',
    },
    {
      label: 'c',
      points: [
        [1, 2],
        [2, 2],
      ],
      shape_type: 'mask',
      mask: Buffer.from(labels.encodeClassPng(grid('##'))).toString('base64'),
    },
  ]),
  coco: coco([
    { bbox: [1, 2, 3, 4], segmentation: [[1, 1, 5, 1, 5, 5]], keypoints: [1, 1, 2, 0, 0, 0] },
    { segmentation: { size: [30, 40], counts: [100, 1000, 100] } },
  ]),
  voc: vocXml(),
  yolo: '0 0.5 0.5 0.2 0.2\n1 0.1 0.1 0.9 0.1 0.9 0.9\n',
  config: 'train: images/train\nnc: 2\nnames: [a, b]\nkpt_shape: [2, 3]\n',
  results:
    '{"file": "a.jpg", "width": 40, "height": 30, "fruit": [{"posture": "side", "score": 1, "box": {"x1": 1, "y1": 1, "x2": 5, "y2": 5}}]}\n',
};

function expectResultOrOwnError(run) {
  try {
    run();
  } catch (error) {
    if (!(error instanceof OrchardError)) throw error;
  }
}

describe.each(Object.keys(PARSERS))('%s', (name) => {
  const [parse, sample] = [PARSERS[name], SAMPLES[name]];

  test.each([
    ['a byte-order mark', `\uFEFF${sample}`],
    ['bytes with a byte-order mark', Buffer.from(`\uFEFF${sample}`)],
    ['CRLF', sample.replaceAll('\n', '\r\n')],
    ['blank lines', `\n${sample.replaceAll('\n', '\n \n')}\n\n`],
    ['tabs', sample.replaceAll(' ', '\t')],
  ])('reads the same with %s', (_, text) => {
    expect(parse(text)).toEqual(parse(sample));
  });

  test('names an encoding that is not UTF-8', () => {
    expect(() => parse(Buffer.from(`\uFEFF${sample}`, 'utf16le'))).toThrow(/^f: .*UTF-8/);
  });

  test("any edit ends in the library's error, or in labels that can be painted and written", () => {
    const words = fc.constantFrom(
      '',
      '-',
      '0',
      '9999999',
      '1e999',
      'null',
      '[]',
      '{}',
      '"',
      '"__proto__"',
      '<',
      '&',
      ':',
      ',',
      '*a',
      '\n',
    );
    const tokens = sample.split(/([^\w.]+)/);
    const edits = fc.array(fc.tuple(fc.nat(tokens.length - 1), words), { minLength: 1, maxLength: 2 });
    fc.assert(
      fc.property(edits, (changes) => {
        const text = changes.reduce((edited, [at, word]) => edited.with(at, word), tokens).join('');
        expectResultOrOwnError(() => {
          const photos = parse(text).filter(({ width, height }) => width * height < 10_000);
          for (const photo of photos)
            [labels.rasterize, labels.formatLabelMe, labels.formatVocXml].forEach((use) => use(photo));
          labels.formatCoco({ photos, classes: [] });
        });
      }),
      { numRuns: 300 },
    );
  });
});

test("any run lengths or PNG bytes end in a mask or the library's error", () => {
  const counts = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'0159:@O`aoPV~') }),
    fc.array(fc.integer({ min: -5, max: 1300 })),
  );
  fc.assert(
    fc.property(counts, (value) =>
      expectResultOrOwnError(() => PARSERS.coco(coco([{ segmentation: { size: [30, 40], counts: value } }]))),
    ),
  );
  const png = labels.encodeClassPng(grid('#. .#'));
  fc.assert(
    fc.property(fc.nat(png.length - 1), fc.nat(255), (at, byte) => {
      expectResultOrOwnError(() => labels.decodeClassPng(png.with(at, byte)));
      expectResultOrOwnError(() => labels.decodeClassPng(png.subarray(0, at)));
    }),
  );
});

test('run lengths give their mask back', () => {
  const masks = fc
    .array(fc.stringMatching(/^[.#]{5}$/), { minLength: 1 })
    .map((rows) => grid(rows.join(' ')));
  fc.assert(
    fc.property(
      masks,
      (mask) => void expect(labels.decodeRle(labels.encodeRle(mask)).data).toEqual(mask.data),
    ),
  );
});

test.each([
  ['labelme', '{\n"shapes": [\n{,]}', /^f:3: /],
  [
    'labelme',
    '{"shapes": [\n{"label": "a", "points": []},\n{"label": "a", "points": [[1,\n"2"]]}]}',
    /^f:4: shapes.1.points.0.1/,
  ],
  [
    'labelme',
    '{"imageWidth": 4, "imageHeight": 4, "shapes": [\n\n{"label": "a", "shape_type": "circle", "points": []}]}',
    /^f:3: .*circle/,
  ],
  ['coco', coco([{ category_id: 9, bbox: [0, 0, 1, 1] }]), /^f:21: category_id.*9/],
  ['coco', coco([{ segmentation: { size: [30, 40], counts: [5] } }]), /^f:21: counts.*40×30/],
  ['voc', vocXml('a', '2,5'), /^f:4: bndbox.xmax.*2,5/],
  ['voc', vocXml('a</b>'), /^f:5: /],
  ['yolo', '0 .5 .5 .1 .1\n\n2 .5 .5 .1 .1', /^f:3: class id.*0 to 1/],
  ['yolo', '0 120 80 30 30', /^f:1: .*fraction/],
  ['yolo', '0 0,5 0,5 0,1 0,1', /^f:1: value 2.*0,5/],
  ['yolo', '0 .5 .5 .1', /^f:1: .*4 for a box/],
  ['config', 'names: [a]\nnc: 2', /^f:2: nc is 2/],
  ['results', `${SAMPLES.results}{"file": 1}`, /^f:2: file/],
])('a broken %s file is refused with its name and line %#', (name, text, message) => {
  expect(() => PARSERS[name](text)).toThrow(
    expect.objectContaining({ code: 'INVALID_LABELS', message: expect.stringMatching(message) }),
  );
});

test.each([
  ['nested JSON', () => PARSERS.labelme('['.repeat(100_000))],
  ['nested XML', () => PARSERS.voc(`<annotation>${'<a>'.repeat(5000)}${'</a>'.repeat(5000)}</annotation>`)],
  ['nested YAML', () => PARSERS.config(`names: ${'['.repeat(100_000)}`)],
  ['a huge file', () => PARSERS.coco(new Uint8Array(labels.labelLimits.bytes + 1))],
  ['a huge photo', () => PARSERS.labelme(labelMe([], { imageWidth: 1e6, imageHeight: 1e6 }))],
  ['a huge PNG', () => labels.decodeClassPng(labels.encodeClassPng(grid('#')).fill(1, 16, 24))],
])('%s is past a limit', (_, run) => {
  expect(run).toThrow(expect.objectContaining({ code: 'LIMIT_EXCEEDED' }));
});
