import ndarray from 'ndarray';
import type { Mask, Size } from 'orchard-vision';
import { blobs, branches, checkerboard, maskOf, noise, spiral } from '../../test/support/synthetic.js';
import { A_TENTH, SIZES, sizeName, type Case } from '../harness/case.js';
import { MAIN_CONTESTS, morph, OTHER_CONTESTS, type MaskContest } from '../support/mask-contests.js';

type Maker = (size: Size, seed: number) => Mask;

const [small, medium, large] = SIZES;

const shades: Maker = ({ width, height }, seed) =>
  maskOf(width, height, (x, y) => Math.imul(x + seed, Math.imul(x + 1, y + 1) * 0x9e37) >>> 11);

const made = new Map<string, Mask>();

function maskFor(make: Maker, size: Size, seed: number): Mask {
  const key = `${make.name} ${sizeName(size)}`;
  const mask = made.get(key) ?? make(size, seed);
  made.set(key, mask);
  return mask;
}

/** The same pixels, as a crop of a wider frame. */
function cropOf(mask: Mask): Mask {
  const [height, width] = mask.shape;
  const { data } = maskOf(width + 16, height, (x, y) => x < width && mask.get(y, x));
  return ndarray(data, mask.shape, [width + 16, 1]);
}

function casesOf(contests: Record<string, MaskContest>, inputs: [Maker, Size, 'cropped'?][]): Case[] {
  return Object.entries(contests).flatMap(([operation, contest]) =>
    inputs.map(([make, size, cropped]) => ({
      operation,
      input: `${sizeName(size)} ${make.name}${cropped ? ', a view' : ''}`,
      setUp(context) {
        const mask = maskFor(make, size, context.seed);
        return contest(context, mask, cropped ? cropOf(mask) : mask);
      },
    })),
  );
}

/** Ten copies of a mask, kept apart. */
function tenfold(mask: Mask): Mask {
  const [height, width] = mask.shape;
  return maskOf(5 * width + 4, 2 * height + 1, (x, y) => {
    const [column, row] = [x % (width + 1), y % (height + 1)];
    return column < width && row < height && mask.get(row, column);
  });
}

function scalingOf(operation: string, contest: MaskContest): Case[] {
  return [blobs, branches, checkerboard, spiral].map((make) => ({
    operation,
    input: `scaling, ${make.name}`,
    setUp(context) {
      const tenth = maskFor(make, small, context.seed);
      // These two stay one object as they grow, which is the harder case.
      const isOne = make === checkerboard || make === spiral;
      const whole = isOne ? maskFor(make, { width: 708, height: 708 }, context.seed) : tenfold(tenth);
      const peer = { name: A_TENTH, run: contest(context, tenth, tenth).run };
      return { run: contest(context, whole, whole).run, peers: [peer] };
    },
  }));
}

const GRAY_CONTESTS = {
  ...morph('erode', 'rect', 3, 'Gray'),
  ...morph('dilate', 'rect', 9, 'Gray'),
  ...morph('opening', 'ellipse', 5, 'Gray'),
  ...morph('closing', 'ellipse', 15, 'Gray'),
  ...morph('gradient', 'cross', 3, 'Gray'),
  ...morph('topHat', 'ellipse', 9, 'Gray'),
  ...morph('blackHat', 'ellipse', 9, 'Gray'),
};

const SCALED = /^(opening|find|connected|distance|skeleton|fill|region|split)/;

export default [
  ...casesOf(MAIN_CONTESTS, [
    [blobs, small],
    [blobs, medium],
    [blobs, medium, 'cropped'],
    [branches, medium],
    [noise, medium],
    [blobs, large],
    [branches, large],
  ]),
  ...casesOf(OTHER_CONTESTS, [
    [blobs, small],
    [blobs, medium],
    [blobs, large],
  ]),
  ...casesOf(GRAY_CONTESTS, [
    [shades, small],
    [shades, medium],
  ]),
  ...casesOf(morph('opening', 'ellipse', 5, 'Gray'), [[shades, large]]),
  ...Object.entries({ ...MAIN_CONTESTS, ...OTHER_CONTESTS })
    .filter(([operation]) => SCALED.test(operation))
    .flatMap(([operation, contest]) => scalingOf(operation, contest)),
];
