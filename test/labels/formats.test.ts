import ndarray from 'ndarray';
import { describe, expect, test } from 'vitest';
import { countsToString } from '../../src/labels/coco/rle-string.js';
import * as labels from '../../src/labels/index.js';
import { grid, rowsOf } from '../support/grids.js';
import references from './fixtures/masks.json';
import { box, coco, labelMe, points, SIZE, vocXml } from './support.js';

const {
  decodeClassPng,
  decodeRle,
  encodeRle,
  instancesOf,
  parseCoco,
  parseLabelMe,
  parseVocXml,
  parseYolo,
  parseYoloConfig,
  rasterize,
} = labels;
const shape = (label, shape_type, values, more = {}) => ({
  label,
  shape_type,
  points: points(...values).map(({ x, y }) => [x, y]),
  ...more,
});
const painted = (shapes, options) =>
  rowsOf(rasterize(parseLabelMe(labelMe(shapes, { imageWidth: 6, imageHeight: 3 })), options));

describe('LabelMe', () => {
  test('rectangle corners come in drag order', () => {
    expect(parseLabelMe(labelMe([shape('a', 'rectangle', [9, 2, 3, 8])])).shapes).toEqual([
      box('a', 3, 2, 9, 8),
    ]);
  });

  test('shape_type may be missing, imageData null, and imagePath from Windows', () => {
    const text = labelMe([shape('a', undefined, [0, 0, 4, 0, 4, 4])], {
      imageData: null,
      imagePath: '..\\荔枝\\a.jpg',
    });
    expect(parseLabelMe(text)).toEqual({
      image: '../荔枝/a.jpg',
      ...SIZE,
      shapes: [{ kind: 'polygon', label: 'a', points: points(-0.5, -0.5, 3.5, -0.5, 3.5, 3.5) }],
    });
  });

  test('reads every kind of shape, and writes it back', () => {
    const mask = Buffer.from(labels.encodeClassPng(grid('#. ##'))).toString('base64');
    const annotation = parseLabelMe(
      labelMe([
        shape('a', 'oriented_rectangle', [2, 0, 4, 2, 2, 4, 0, 2]),
        shape('b', 'circle', [10, 10, 13, 14], { flags: { difficult: true } }),
        shape('c', 'line', [1, 1, 5, 5], { group_id: 0 }),
        shape('d', 'linestrip', [1, 1, 5, 5, 9, 1], { description: 'dry, width=4.5' }),
        shape('e', 'point', [3, 4]),
        shape('f', 'points', [1, 2, 3, 4]),
        shape('g', 'mask', [5, 6, 6, 7], { mask }),
      ]),
    );
    expect(annotation.shapes).toMatchObject([
      { kind: 'polygon' },
      { kind: 'circle', radius: 5, difficult: true },
      { kind: 'line', group: 0 },
      { kind: 'line', width: 4.5 },
      { kind: 'point', point: { x: 3, y: 4 } },
      { kind: 'point' },
      { kind: 'point' },
      { kind: 'mask' },
    ]);
    expect(rowsOf(decodeRle(annotation.shapes[7].rle).lo(6, 5).hi(3, 3))).toEqual(
      rowsOf(grid('#.. ##. ...')),
    );
    expect(parseLabelMe(labels.formatLabelMe(annotation))).toEqual(annotation);
  });

  test('later shapes paint over earlier ones', () => {
    const shapes = [
      shape('leaf', 'rectangle', [0, 0, 4, 3]),
      shape('fruit', 'polygon', [2, 1, 6, 1, 6, 3, 2, 3]),
      shape('_background_', 'rectangle', [3, 2, 4, 3]),
    ];
    expect(painted(shapes, { classes: ['background', 'leaf', 'fruit'] })).toEqual(
      rowsOf(grid('1111.. 112222 112.22')),
    );
    expect(painted([shape('__ignore__', 'rectangle', [0, 0, 1, 1])])[0]).toEqual([255, 0, 0, 0, 0, 0]);
  });

  test('a line is as wide as its description says', () => {
    const rows = painted([shape('stalk', 'linestrip', [2, -5, 2, 9], { description: 'width=2' })]);
    expect(rows).toEqual(rowsOf(grid('..11.. ..11.. ..11..')));
  });

  test('an instance is a label and a group', () => {
    const part = (label, x, group_id) => shape(label, 'polygon', [x, 0, x + 2, 0, x + 2, 2], { group_id });
    const shapes = [
      part('a', 0, 1),
      part('a', 8, 1),
      part('b', 4, 1),
      part('a', 20, null),
      part('a', 30, null),
    ];
    const instances = instancesOf(parseLabelMe(labelMe([...shapes, shape('Head', 'point', [21, 1])])));
    expect(instances.map(({ label, box: { x1, x2 } }) => [label, x1, x2])).toEqual([
      ['a', 0, 10],
      ['b', 4, 6],
      ['a', 20, 22],
      ['a', 30, 32],
    ]);
    expect(instances[2].keypoints.get('head')).toEqual({ x: 21, y: 1 });
  });
});

describe('COCO', () => {
  test.each(references.rle)('run lengths equal those of pycocotools %#', ({ mask, size, counts }) => {
    const [height, width] = size;
    const rle = encodeRle(ndarray(Uint8Array.from(mask.flat()), size));
    expect(countsToString(rle.counts)).toBe(counts);
    for (const form of [counts, rle.counts]) {
      const text = coco([{ segmentation: { size, counts: form } }], {
        images: [{ id: 7, file_name: 'a', width, height }],
      });
      expect(rowsOf(decodeRle(parseCoco(text).photos[0].shapes[0].rle))).toEqual(mask);
    }
  });

  test('a box, its polygons and its keypoints are one object', () => {
    const segmentation = [
      [0, 0, 4, 0, 4, 4],
      [8, 8, 9, 8, 9, 9],
    ];
    const set = parseCoco(
      coco([{ bbox: [0, 0, 12, 9], segmentation, keypoints: [3, 2, 1, 0, 0, 0], iscrowd: 1, area: 8.5 }]),
    );
    const [instance, ...others] = instancesOf(set.photos[0]);
    expect(instance).toMatchObject({
      label: 'fruit',
      crowd: true,
      box: { x2: 12, y2: 9 },
      outlines: { length: 2 },
    });
    expect([...instance.keypoints, ...others]).toEqual([['head', { x: 3, y: 2, hidden: true }]]);
    expect(parseCoco(labels.formatCoco(set))).toEqual(set);
  });
});

describe('VOC', () => {
  test('boxes name their first and last pixels, from 1', () => {
    expect(parseVocXml(vocXml()).shapes).toEqual([box('fruit', 10, 0, 20, 15)]);
  });

  test.each([
    ['007', '007'],
    ['&#33620;&#x679d;', '荔枝'],
    ['a &amp;&lt;b&gt;', 'a &<b>'],
  ])('the name %s stays text', (written, label) => {
    const annotation = parseVocXml(vocXml(written));
    expect(annotation.shapes[0].label).toBe(label);
    expect(parseVocXml(labels.formatVocXml(annotation))).toEqual(annotation);
  });

  test.each(references.png)("keeps the class ids of Pillow's $name PNG", ({ png, ids }) => {
    expect(rowsOf(decodeClassPng(Buffer.from(png, 'base64')))).toEqual(ids);
  });
});

describe('YOLO', () => {
  test('reads boxes, polygons and scores', () => {
    const { shapes } = parseYolo('1 0.5 0.5 0.25 0.2 0.9\n0 0 0 1 0 1 1', {
      size: SIZE,
      classes: ['a', 'b'],
      scores: true,
    });
    expect(shapes).toEqual([
      box('b', 15, 12, 25, 18, { score: 0.9 }),
      { kind: 'polygon', label: 'a', points: points(-0.5, -0.5, 39.5, -0.5, 39.5, 29.5) },
    ]);
  });

  test('reads poses by data.yaml', () => {
    const config = parseYoloConfig('names: {0: no, 1: 007}\nkpt_shape: [2, 3]\nkpt_names: {0: [head, root]}');
    expect(config.classes).toEqual(['no', '007']);
    expect(parseYoloConfig(labels.formatYoloConfig(config))).toEqual(config);
    const [{ keypoints }] = instancesOf(parseYolo('0 .5 .5 1 1 .25 .5 2 0 0 0', { size: SIZE, ...config }));
    expect([...keypoints]).toEqual([['head', { x: 10, y: 15 }]]);
  });

  test('a mask with a hole and two parts survives as one polygon', () => {
    const mask = grid('#####... #...#.## #...#.## #####...');
    const annotation = {
      image: '',
      width: 8,
      height: 4,
      shapes: [{ kind: 'mask', label: 'a', rle: encodeRle(mask) }],
    };
    const text = labels.formatYolo(annotation, { classes: ['a'], polygons: true });
    const back = rasterize(parseYolo(text, { size: annotation }));
    expect(rowsOf(back)).toEqual(rowsOf(mask));
  });
});
