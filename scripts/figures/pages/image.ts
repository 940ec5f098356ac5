import ndarray from 'ndarray';
import * as images from '../../../src/image/index.js';
import { INTERPOLATIONS } from '../../../src/image/resize.js';
import { blank, maskOf, paintEllipse, paintStroke } from '../../../test/support/synthetic.js';
import { imagePanel, maskPanel, saveFigure } from '../figure.js';

const [width, height] = [96, 64];
const PALETTE = [
  [205, 195, 170],
  [70, 140, 60],
  [220, 40, 80],
  [95, 65, 40],
];

const things = paintStroke(blank({ width, height }), [0, 8, 40, 14, 95, 4], 3, 3);
paintEllipse(things, { x: 20, y: 38 }, 22, 8, 2.2, 1);
paintEllipse(things, { x: 46, y: 36 }, 20, 14, 1.3, 2);
paintEllipse(things, { x: 70, y: 22 }, 18, 7, 0.6, 1);
paintEllipse(things, { x: 80, y: 48 }, 10, 10, 0, 2);

/** The lower half is in shade. */
const scene = ndarray(new Uint8Array(3 * width * height), [height, width, 3]);
things.data.forEach((thing, at) =>
  scene.data.set(
    PALETTE[thing].map((level) => level * (at < 44 * width ? 1 : 0.6)),
    3 * at,
  ),
);

const rings = maskOf(160, 160, (x, y) => 128 + 127 * Math.cos(((x - 80) ** 2 + (y - 80) ** 2) / 130));
saveFigure(
  'image-resize',
  INTERPOLATIONS.map((interpolation) =>
    imagePanel(interpolation, images.resize(rings, { width: 36, height: 36 }, { interpolation })),
  ),
  { columns: 6, panelWidth: 124 },
);

const square = { width: 64, height: 64 };
const { tensor } = images.imagesToTensor([scene], square, { type: 'uint8' });
saveFigure(
  'image-framing',
  [
    imagePanel('image', scene),
    imagePanel('crop', images.pad(images.crop(scene, { x1: 26, y1: 14, x2: 68, y2: 58 }), 0)),
    imagePanel('pad', images.pad(scene, 8)),
    imagePanel('letterbox', images.letterbox(scene, square).image),
    imagePanel(
      'tensor: R, G and B',
      maskOf(3 * 64, 64, (x, y) => tensor.data[64 * (64 * (x >> 6) + y) + (x & 63)]),
    ),
  ],
  { columns: 5, panelWidth: 150 },
);

const [gray, hsv, green] = [images.toGray(scene), images.toHsv(scene), images.excessGreen(scene)];
saveFigure('image-colors', [
  imagePanel('image', scene),
  imagePanel('toGray', gray),
  imagePanel('toHsv: hue', hsv.pick(null, null, 0)),
  imagePanel('toLab: a', images.toLab(scene).pick(null, null, 1)),
  imagePanel(
    'excessGreen',
    maskOf(width, height, (x, y) => 128 + 127 * green.get(y, x)),
  ),
  maskPanel('threshold at otsuLevel', images.threshold(gray, images.otsuLevel(gray))),
  maskPanel('inRange of red hues', images.inRange(hsv, [165, 90, 50], [8, 255, 255])),
  maskPanel('threshold of excessGreen', images.threshold(green, 0.1)),
]);
