import ndarray from 'ndarray';
import { describe, expect, test } from 'vitest';
import {
  conversionLosses,
  decodeClassPng,
  encodeClassPng,
  instancesOf,
  prepareDataset,
  rasterize,
  readLabels,
  writeLabels,
} from '../../src/labels/index.js';
import { box, coco, convert, filesOf, folder, labelMe, points, SIZE, vocXml } from './support.js';

const read = (files, options) => readLabels(folder(files), options);
const BOX = {
  label: 'fruit',
  shape_type: 'rectangle',
  points: [
    [10, 0],
    [20, 15],
  ],
};
const YOLO = '0 0.375 0.25 0.25 0.5';
const boxesOf = ({ photos }) =>
  photos.map((photo) => instancesOf(photo).map(({ label, box }) => [label, ...Object.values(box)]));
const classPng = (...ids) =>
  encodeClassPng(
    ndarray(
      new Uint8Array(1200).map((_, i) => ids[i] ?? 0),
      [30, 40],
    ),
  );
const setOf = (...photos) => ({
  format: 'labelme',
  classes: [],
  photos: photos.map((photo) => ({ image: 'a.jpg', ...SIZE, pixels: 'file', shapes: [], ...photo })),
});

describe('reading', () => {
  test.each([
    ['labelme', { 'a.jpg': '', 'a.json': labelMe([BOX]), 'notes.txt': 'x', '._a.json': '\0' }],
    ['labelme', { '荔枝 1.JPG': '', '荔枝 1.JSON': labelMe([BOX], { imagePath: 'D:\\old\\b.jpg' }) }],
    ['labelme', { 'photos/a.jpg': '', 'marks/x.json': labelMe([BOX], { imagePath: '..\\photos\\a.jpg' }) }],
    ['labelme', { 'e\u0301.jpg': '', '\u00e9.json': labelMe([BOX]) }],
    [
      'coco',
      { 'val2017/a.jpg': '', 'annotations/instances_val2017.json': coco([{ bbox: [10, 0, 10, 15] }]) },
    ],
    ['voc', { 'JPEGImages/a.jpg': '', 'Annotations/a.XML': vocXml().replace(/<size>.*/, '') }],
    ['yolo', { 'images/a.jpeg': '', 'labels/a.TXT': YOLO, 'data.yaml': 'names: [fruit]', 'README.txt': 'x' }],
    ['yolo', { 'a.png': '', 'a.txt': YOLO, 'classes.txt': '\uFEFFfruit\r\n\r\n' }],
  ])('recognises %s in layout %#', async (format, files) => {
    const set = await read(files);
    expect(set).toMatchObject({
      format,
      classes: ['fruit'],
      photosWithoutLabels: [],
      labelsWithoutPhotos: [],
    });
    expect(set.photos[0].image).toBe(Object.keys(files)[0]);
    expect(boxesOf(set)).toEqual([[['fruit', 10, 0, 20, 15]]]);
  });

  test.each([
    ['json', labelMe([BOX]), 2],
    ['xml', vocXml(), 2],
    ['txt', YOLO, 3],
  ])('reports unpaired %s files, and reads an empty one', async (type, text, count) => {
    const lost = text.replace('a.jpg', 'd.jpg');
    const set = await read({
      'a.jpg': '',
      'b.jpg': '',
      'c.jpg': '',
      [`a.${type}`]: text,
      [`b.${type}`]: '',
      [`d.${type}`]: lost,
    });
    expect(set).toMatchObject({ photosWithoutLabels: ['c.jpg'], labelsWithoutPhotos: [`d.${type}`] });
    expect(set.photos.filter(({ pixels }) => pixels === 'file')).toHaveLength(count);
    expect(set.photos[1].shapes).toEqual([]);
  });

  test('tells splits from folders, lists and data.yaml', async () => {
    const files = {
      'train/images/a.jpg': '',
      'train/labels/a.txt': YOLO,
      'valid/images/a.jpg': '',
      'valid/labels/a.txt': '',
      'held/b.jpg': '',
      'held/b.txt': '',
    };
    const { photos } = await read({
      ...files,
      'c.jpg': '',
      'c.txt': '',
      'val.txt': '.\\c.jpg',
      'data.yaml': 'test: ./held',
    });
    expect(photos.map(({ image, split, shapes }) => [image, split, shapes.length])).toEqual([
      ['c.jpg', 'val', 0],
      ['held/b.jpg', 'test', 0],
      ['train/images/a.jpg', 'train', 1],
      ['valid/images/a.jpg', 'val', 0],
    ]);
  });

  test('255 is foreground in black and white masks, and ignore beside other classes', async () => {
    const labelsOf = async (files) =>
      (await read({ 'images/a.png': '', ...files })).photos[0].shapes.map(({ label }) => label);
    expect(await labelsOf({ 'masks/a.png': classPng(255) })).toEqual(['class_1']);
    expect(
      await labelsOf({
        'a_mask.png': classPng(255, 2),
        'labels.txt': '__ignore__\n_background_\nleaf\nfruit',
      }),
    ).toEqual(['fruit', 'ignore']);
  });

  test.each([
    [{ 'a.jpg': '' }, /no LabelMe, COCO, VOC or YOLO labels/],
    [
      { 'a.jpg': '', 'a.json': labelMe([]), 'a.txt': YOLO },
      /several formats: labelme \(a.json\), yolo \(a.txt\)/,
    ],
    [
      { 'a.jpg': '', 'a.json': labelMe([]), 'copy.json': labelMe([]) },
      /copy.json: a.jpg is labelled in a.json too/,
    ],
    [{ 'a.jpg': '', 'a.json': labelMe([], { imageWidth: 30, imageHeight: 40 }) }, /a.json: .*EXIF/],
    [{ 'a.jpg': '', 'a.json': '{"vers' }, /a.json:1: /],
    [{ 'a.jpg': '', 'a.json': '{"camera": 1}' }, /a.json:1: shapes is missing/],
  ])('names the cause of fault %#', async (files, message) => {
    await expect(read(files)).rejects.toThrow(message);
  });
});

describe('writing', () => {
  const triangle = { kind: 'polygon', label: '<b> & "c"', points: points(1.5, 1.5, 19.5, 1.5, 19.5, 24.5) };
  const set = setOf({ shapes: [triangle], split: 'train' }, { image: 'other/A.jpg', split: 'val' });

  test.each(['labelme', 'coco', 'voc', 'yolo'])(
    '%s keeps boxes, pixels, names, splits and empty photos',
    async (format) => {
      const back = await convert(set, format);
      expect(back.photos.map(({ split }) => split).sort()).toEqual(['train', 'val']);
      const photo = back.photos.find(({ split }) => split === 'train');
      expect(instancesOf(photo)[0]).toMatchObject({
        label: triangle.label,
        box: { x1: 2, x2: 20, y1: expect.closeTo(2, 3), y2: expect.closeTo(25, 3) },
      });
      expect(rasterize(photo).data).toEqual(rasterize(set.photos[0]).data);
    },
  );

  test.each(['labelme', 'coco', 'yolo'])('%s keeps keypoints', async (format) => {
    const head = { kind: 'point', label: 'head', point: { x: 10, y: 15 }, group: 4 };
    const back = await convert(setOf({ shapes: [box('DF_S', 0, 0, 20, 30, { group: 4 }), head] }), format);
    expect([...instancesOf(back.photos[0])[0].keypoints]).toEqual([['head', head.point]]);
  });

  test('tells what a format cannot hold', () => {
    const lossy = setOf({
      shapes: [
        { kind: 'line', label: 'cut', points: points(0, 0, 5, 5) },
        box('a', 0, 0, 1, 1, { score: 1 }),
      ],
    });
    expect(conversionLosses(lossy, 'yolo')).toEqual([
      'Lines without a width, left out: 1',
      'Scores left out: 1',
    ]);
    expect(conversionLosses(lossy, 'labelme')).toEqual([]);
  });

  test.each(['labelme', 'coco', 'voc', 'yolo'])(
    'no name in a label file leads %s output elsewhere',
    async (format) => {
      const names = [
        '../../up.jpg',
        '/etc/x.jpg',
        'C:\\x.jpg',
        'C:x.jpg',
        '..',
        'nul.jpg',
        'a\0.jpg',
        `${'荔'.repeat(300)}.jpg`,
      ];
      const images = names.map((file_name, id) => ({ id, file_name, ...SIZE }));
      const written = [...writeLabels(await read({ 'c.json': coco([], { images }) }), format)].map(
        ({ path }) => path,
      );
      expect(new Set(written).size).toBe(written.length);
      for (const path of written) expect(path).toMatch(/^(\w+\/)?[^./\\:\0][^/\\:\0]{0,80}$/);
    },
  );
});

describe('prepareDataset', () => {
  const indexOf = (set) => JSON.parse(filesOf(prepareDataset(set, { credit: 'Me' }).files)['dataset.json']);

  test('writes objects, ends and ignore regions', () => {
    const at = (label, x) => ({ kind: 'point', label, point: { x, y: 5 }, group: 0 });
    const width = { kind: 'line', label: 'width', points: points(0, 0, 3, 4), group: 0 };
    const set = setOf({
      shapes: [
        box('DF_S', -2, 0, 20, 10, { group: 0 }),
        at('head', 1),
        at('root', 19),
        width,
        box('ignore', 30, 0, 35, 5),
      ],
    });
    const objects = [
      { class: 'side', box: [0, 0, 20, 10], head: [1, 5], root: [19, 5], width: 5 },
      { class: null, box: [30, 0, 35, 5] },
    ];
    expect(indexOf({ ...set, classes: ['DF_S', 'ignore'] })).toEqual({
      version: 1,
      rendered: false,
      credit: 'Me',
      classes: ['side'],
      photos: [{ image: 'images/a.jpg', split: 'train', objects }],
    });
  });

  test('paints stalks and twigs as branch, and ignores fruit that has only a box', () => {
    const wood = (label, x) => ({ kind: 'line', label, points: points(x, 0, x, 29), width: 1 });
    const { files, maskClasses } = prepareDataset(
      setOf({ shapes: [wood('stalk', 1), wood('twig', 4), box('fruit', 3, 0, 6, 9)] }),
    );
    expect(maskClasses).toEqual(['background', 'branch']);
    expect([...decodeClassPng(filesOf(files)['masks/a.png']).data.subarray(0, 7)]).toEqual([
      0, 1, 0, 255, 1, 255, 0,
    ]);
  });

  test('keeps copies of one photo together, whatever their order', () => {
    const sources = Array.from({ length: 40 }, (_, i) => (i % 2 ? `g${100 + i}_` : `p${i}_jpg.rf.`));
    const photos = sources.flatMap((source) =>
      ['1', '2', '3'].map((copy) => ({ image: `${source}${copy}.jpg` })),
    );
    const validated = (list) =>
      indexOf(setOf(...list))
        .photos.flatMap(({ image, split }) => (split === 'val' ? image.slice(7, -5) : []))
        .sort();
    expect(validated(photos)).toHaveLength(18);
    expect(new Set(validated(photos)).size).toBe(6);
    expect(validated(photos.toReversed())).toEqual(validated(photos));
  });

  test("keeps a set's own split, and never trains on its test photos", () => {
    const set = setOf(...['train', 'val', 'val', 'test'].map((split, i) => ({ image: `${i}.jpg`, split })));
    expect(indexOf(set).photos.map(({ split }) => split)).toEqual(['train', 'val', 'val']);
    expect(prepareDataset(set).notes).toEqual([expect.stringContaining('3.jpg')]);
  });
});
