import { existsSync, readdirSync, readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { convertCommand } from '../../src/cli/convert.js';
import { dragonFruitCommand } from '../../src/cli/dragon-fruit.js';
import { evaluateCommand } from '../../src/cli/evaluate/command.js';
import { litchiCommand } from '../../src/cli/litchi.js';
import { prepareCommand } from '../../src/cli/prepare.js';
import { readImage, readLabelFolder, writeLabelFolder } from '../../src/node/index.js';
import { labelMe, SIZE } from '../labels/support.js';
import { scratch } from '../node/scratch.js';
import { runCommand } from './run-command.js';

const blank = (size) => sharp({ create: { ...size, channels: 3, background: 'green' } }).jpeg();
const PHOTO = await blank(SIZE).toBuffer();
const BOX = {
  label: 'fruit',
  shape_type: 'rectangle',
  points: [
    [0, 0],
    [20, 15],
  ],
};
const YOLO = {
  'data.yaml': 'names: [fruit]',
  'images/train/a.jpg': PHOTO,
  'labels/train/a.txt': '0 .5 .5 .5 .5',
  'images/val/b.jpg': PHOTO,
  'labels/val/b.txt': '0 .25 .25 .5 .5\n0 .75 .75 .5 .5',
};
const evaluate = async (...args) =>
  JSON.parse((await runCommand(evaluateCommand(), ...args, '--json', '--resamples', '10')).lines[0]);

describe('evaluate', () => {
  test.each(['', 'data.yaml', 'images/val', 'labels/val'])(
    'scores the held-out photos of the YOLO set at "%s"',
    async (part) => {
      const predictions = scratch({ 'b.txt': '0 .25 .25 .5 .5 0.9' });
      const result = await evaluate(
        'detection',
        scratch(YOLO)(part),
        '--predictions',
        predictions(),
        '--protocol',
        'voc',
      );
      expect(result).toMatchObject({
        photos: 1,
        classes: ['fruit'],
        figures: { ap50: { value: 0.5 } },
        detection: { protocol: 'voc' },
      });
    },
  );

  test('prints tables, and writes a report with the photo inside', async () => {
    const [labels, path] = [
      scratch(YOLO),
      scratch({
        'results.json': '[{"image_id": "b", "category_id": 0, "bbox": [0, 0, 20, 15], "score": 1}]',
      }),
    ];
    const { lines, errors } = await runCommand(
      evaluateCommand(),
      'detection',
      labels(),
      '--predictions',
      path('results.json'),
      '--report',
      path('r.html'),
    );
    expect(lines).toContainEqual(expect.stringMatching(/^fruit +2 +1.000 +0.500 +0.505/));
    expect(errors).toEqual([
      'note: Scored the split val: 1 of 2 photos',
      'note: Classes matched by number (1): class_0 = fruit',
    ]);
    expect(readFileSync(path('r.html'), 'utf8')).toContain('href="data:image/jpeg;base64,');
  });

  test.each([
    [
      'dragon-fruit',
      dragonFruitCommand,
      { precision: { value: 1 }, recall: { value: 1 }, angleError: { value: expect.closeTo(0, 1) } },
    ],
    ['litchi', litchiCommand, { cutRecall: { value: 1 }, woodPrecision: { value: expect.closeTo(1, 0.7) } }],
  ])(
    '%s agrees with the labels that --labelme wrote, and these are never replaced',
    async (task, command, figures) => {
      const path = scratch({ 'a.jpg': readFileSync(`examples/scenes/${task}.jpg`) });
      await runCommand(command(), path(), '--labelme');
      expect(await evaluate(task, path())).toMatchObject({
        figures,
        notes: [expect.stringContaining('uncorrected')],
      });

      const mine = scratch({ 'a.jpg': PHOTO, 'a.json': 'mine' });
      const { errors, status } = await runCommand(command(), mine(), '--labelme');
      expect([readFileSync(mine('a.json'), 'utf8'), errors, status]).toEqual([
        'mine',
        [expect.stringContaining('kept')],
        0,
      ]);
    },
  );

  test('runs any model', async () => {
    const path = scratch({
      'a.jpg': PHOTO,
      'b.jpg': PHOTO,
      'a.json': labelMe([{ ...BOX, shape_type: 'circle' }, BOX]),
      'b.json': '',
    });
    const detection = await evaluate(
      'detection',
      path(),
      '--model',
      'models/dragon-fruit-detector.onnx',
      '--rename',
      '*=fruit',
    );
    expect(Object.keys(detection.latency.stages)).toEqual([
      'dragon-fruit-detector.onnx',
      'outside the models',
    ]);
    const { segmentation } = await evaluate(
      'segmentation',
      path(),
      '--model',
      'models/litchi-segmenter.onnx',
    );
    expect(segmentation.perClass.map(({ name }) => name)).toEqual(['background', 'fruit']);
  });
});

describe('convert and prepare', () => {
  test('convert copies photos, also from inside a LabelMe file, and tells what it leaves out', async () => {
    const embedded = labelMe([BOX], { imagePath: '../../b.jpg', imageData: PHOTO.toString('base64') });
    const path = scratch({ 'in/b.json': embedded, 'in/c.jpg': PHOTO });
    const { errors } = await runCommand(convertCommand(), path('in'), '--to', 'yolo', '--out', path('out'));
    expect(errors).toEqual(['note: Photos without labels, left out (1): c.jpg']);
    expect(readFileSync(path('out/labels/b.txt'), 'utf8')).toBe('0 0.25 0.25 0.5 0.5\n');
    expect(readFileSync(path('out/images/b.jpg'))).toEqual(PHOTO);
    expect(readdirSync(path())).toEqual(['in', 'out']);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    'labels follow the photo as displayed, with EXIF orientation %i',
    async (orientation) => {
      const stored = orientation > 4 ? { width: SIZE.height, height: SIZE.width } : SIZE;
      const corner = {
        input: { create: { width: 8, height: 8, channels: 3, background: 'white' } },
        gravity: 'northwest',
      };
      const photo = await blank(stored).composite([corner]).png().withMetadata({ orientation }).toBuffer();
      const path = scratch({ 'in/a.png': photo, 'in/a.txt': '0 .25 .25 .5 .5' });
      await runCommand(prepareCommand(), path('in'), '--out', path('out'));
      const [{ image, objects }] = JSON.parse(readFileSync(path('out/dataset.json'), 'utf8')).photos;
      expect(objects).toEqual([{ class: 'class_0', box: [0, 0, 20, 15] }]);
      expect(
        await sharp(path(`out/${image}`))
          .removeAlpha()
          .raw()
          .toBuffer(),
      ).toEqual((await readImage(photo)).data);
    },
  );

  test('a folder that holds something is left alone', async () => {
    const path = scratch(YOLO);
    await expect(runCommand(convertCommand(), path(), '--to', 'yolo', '--out', path())).rejects.toThrow(
      /not empty/,
    );
    expect(readFileSync(path('data.yaml'), 'utf8')).toBe(YOLO['data.yaml']);
  });

  test('a failure leaves no file behind, and no path leads out of the folder', async () => {
    const [{ source }, path] = [await readLabelFolder(scratch(YOLO)()), scratch()];
    const files = [
      { path: 'a.txt', content: 'a' },
      { path: '../../b.txt', content: 'b' },
    ];
    await expect(writeLabelFolder(path('out'), files, source)).rejects.toThrow(/within the folder/);
    expect([readdirSync(path('out')), existsSync(path('b.txt'))]).toEqual([[], false]);
  });
});
