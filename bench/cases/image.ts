import * as vision from 'orchard-vision';
import type { Bitmap, Size } from 'orchard-vision';
import { photoLike } from '../../test/image/photos.js';
import { A_TENTH, SIZES, sizeName, type Case, type Context, type Values } from '../harness/case.js';

const [SMALL, MEDIUM, LARGE] = SIZES;
const FULL_HD = { width: 1920, height: 1080 };
const YOLO = { width: 640, height: 640 };

const photos = new Map<string, Bitmap>();

function photo(size: Size, channels: number, seed: number): Bitmap {
  const key = `${sizeName(size)}×${channels}`;
  return photos.get(key) ?? (photos.set(key, photoLike(size, channels, seed)).get(key) as Bitmap);
}

/* eslint-disable @typescript-eslint/no-explicit-any -- OpenCV.js's matrices are untyped. */
interface Match {
  ours(image: Bitmap): { data: Values };
  /** Gives the call to time, which writes to `out`. */
  theirs(context: Context, source: any, out: any): () => unknown;
  channels?: number;
  tolerance?: number;
}

function versusOpenCv(operation: string, size: Size, { ours, theirs, channels = 3, tolerance }: Match): Case {
  return {
    operation,
    input: `${sizeName(size)} ${channels === 1 ? 'grey' : channels === 3 ? 'RGB' : 'RGBA'}`,
    setUp(context) {
      const image = photo(size, channels, context.seed);
      const out = context.mat();
      const run = theirs(context, context.mat(image), out);
      const isMask = /threshold|inRange/.test(operation);
      const values = () => (isMask ? out.data.map(Math.sign) : out.data);
      return {
        run: () => ours(image),
        values: ({ data }) => data,
        peers: [{ name: 'OpenCV.js', run, values, tolerance }],
      };
    },
  };
}

const RESIZES: [from: Size, to: Size, channels: number][] = [
  [MEDIUM, SMALL, 3],
  [MEDIUM, SMALL, 1],
  [LARGE, { width: 640, height: 287 }, 3],
  [SMALL, MEDIUM, 3],
];

const resizes = (['nearest', 'linear', 'area'] as const).flatMap((interpolation) =>
  RESIZES.map(([from, to, channels]) =>
    versusOpenCv(`resize ${interpolation} to ${sizeName(to)}`, from, {
      channels,
      tolerance: { nearest: 0, linear: 1, area: 2 }[interpolation],
      ours: (image) => vision.resize(image, to, { interpolation }),
      theirs:
        ({ cv }, source, out) =>
        () =>
          cv.resize(source, out, to, 0, 0, cv[`INTER_${interpolation.toUpperCase()}`]),
    }),
  ),
);

const antialiased = (['pillow-linear', 'pillow-bicubic'] as const).map((interpolation): Case<Bitmap> => ({
  operation: `resize ${interpolation} to ${sizeName(SMALL)}`,
  input: `${sizeName(MEDIUM)} RGB`,
  setUp({ seed }) {
    const image = photo(MEDIUM, 3, seed);
    return {
      run: () => vision.resize(image, SMALL, { interpolation }),
      values: ({ data }) => data,
      peers: [{ name: 'Pillow', python: 'image.resize', args: { image, ...SMALL, interpolation } }],
    };
  },
}));

const conversions = { toGray: ['GRAY', 0], toHsv: ['HSV', 0], toLab: ['Lab', 3] } as const;
const [LOW, HIGH] = [[100, 60, 0], [255, 160, 140]]; // prettier-ignore

const pixelwise = SIZES.flatMap((size) => [
  ...Object.entries(conversions).map(([name, [space, tolerance]]) =>
    versusOpenCv(name, size, {
      tolerance,
      ours: vision[name as keyof typeof conversions],
      theirs:
        ({ cv }, source, out) =>
        () =>
          cv.cvtColor(source, out, cv[`COLOR_RGB2${space}`]),
    }),
  ),
  versusOpenCv('inRange', size, {
    ours: (image) => vision.inRange(image, LOW, HIGH),
    theirs({ cv, mat }, source, out) {
      const [low, high] = [LOW, HIGH].map((levels) => mat({ data: Uint8Array.from(levels), shape: [3, 1] }));
      return () => cv.inRange(source, low, high, out);
    },
  }),
  versusOpenCv('threshold', size, {
    channels: 1,
    ours: (image) => vision.threshold(image, 127),
    theirs:
      ({ cv }, source, out) =>
      () =>
        cv.threshold(source, out, 127, 1, cv.THRESH_BINARY),
  }),
  versusOpenCv('threshold at otsuLevel', size, {
    channels: 1,
    ours: (image) => vision.threshold(image, vision.otsuLevel(image)),
    theirs:
      ({ cv }, source, out) =>
      () =>
        cv.threshold(source, out, 0, 1, cv.THRESH_OTSU),
  }),
  versusOpenCv('pad', size, {
    ours: (image) => vision.pad(image, 16),
    theirs:
      ({ cv }, source, out) =>
      () =>
        cv.copyMakeBorder(source, out, 16, 16, 16, 16, cv.BORDER_CONSTANT),
  }),
]);

const crop: Case<Bitmap> = {
  operation: 'crop',
  input: `${sizeName(SMALL)} of ${sizeName(FULL_HD)} RGB`,
  setUp({ seed, cv, mat }) {
    const image = photo(FULL_HD, 3, seed);
    const [source, out] = [mat(image), mat()];
    const run = () => {
      const region = source.roi(new cv.Rect(100, 50, SMALL.width, SMALL.height));
      region.copyTo(out);
      region.delete();
    };
    return {
      run: () => vision.crop(image, { x1: 100, y1: 50, x2: 100 + SMALL.width, y2: 50 + SMALL.height }),
      values: (view) => vision.pad(view, 0).data,
      peers: [{ name: 'OpenCV.js', run, values: () => out.data }],
    };
  },
};

/** What a detector does to every frame, against OpenCV's resize, border and `blobFromImage`. */
const tensors = [MEDIUM, { width: 1280, height: 960 }, FULL_HD, LARGE].map((size): Case<Values> => ({
  operation: `writeTensor letterbox to ${sizeName(YOLO)}`,
  input: `${sizeName(size)} RGB`,
  setUp({ seed, cv, mat, defer }) {
    const image = photo(size, 3, seed);
    const transform = vision.letterboxTransform(size, YOLO);
    const tensor = {
      type: 'float32',
      data: new Float32Array(3 * 640 * 640),
      dims: [1, 3, 640, 640],
    } as const;
    const [source, small, padded] = [mat(image), mat(), mat()];
    const { x1, y1, x2, y2 } = transform.content;
    const grey = new cv.Scalar(114, 114, 114);
    let blob = new cv.Mat();
    defer(() => blob.delete());
    const run = () => {
      cv.resize(source, small, vision.boxSize(transform.content));
      cv.copyMakeBorder(small, padded, y1, 640 - y2, x1, 640 - x2, cv.BORDER_CONSTANT, grey);
      blob.delete();
      blob = cv.blobFromImage(padded, 1 / 255);
    };
    return {
      run: () => (vision.writeTensor(image, tensor, { transform }), tensor.data),
      values: (data) => data,
      peers: [{ name: 'OpenCV.js', run, values: () => blob.data32F, tolerance: 1.01 / 255 }],
    };
  },
}));

const scaling = Object.entries({
  'resize area to 224×224': (image: Bitmap) => vision.resize(image, SMALL, { interpolation: 'area' }),
  toLab: vision.toLab,
  excessGreen: vision.excessGreen,
}).map(([operation, run]): Case => ({
  operation,
  input: '1620×1620 RGB',
  setUp({ seed }) {
    const [large, small] = [photo({ width: 1620, height: 1620 }, 3, seed), photo(MEDIUM, 3, seed)];
    return { run: () => run(large), peers: [{ name: A_TENTH, run: () => run(small) }] };
  },
}));

export default [...resizes, ...antialiased, ...pixelwise, crop, ...tensors, ...scaling];
