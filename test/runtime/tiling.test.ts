import fc from 'fast-check';
import ndarray from 'ndarray';
import { expect, it } from 'vitest';
import { crop } from '../../src/image/index.js';
import { connectedComponents } from '../../src/morphology/index.js';
import { mergeTileObjects, tileRegions } from '../../src/postprocess/index.js';
import { tileDetector, tileSegmenter } from '../../src/runtime/index.js';
import { rowsOf } from '../support/grids.js';
import { blobs, maskOf } from '../support/synthetic.js';

const whole = (image) => crop(image, { x1: 0, y1: 0, x2: 1e4, y2: 1e4 });

/** A perfect detector of a mask's components. */
async function findBlobs(image) {
  const mask = whole(image);
  return connectedComponents(mask).components.map(({ box, centroid }) => {
    return {
      box,
      score: 0.9,
      classId: 0,
      mask: crop(mask, box),
      keypoints: { middle: { ...centroid, score: 1 } },
    };
  });
}

const summary = (objects) => objects.map(({ box, mask }) => JSON.stringify([box, rowsOf(mask)])).sort();

it('covers any photo with tiles that overlap enough', () => {
  const length = fc.integer({ min: 1, max: 3000 });
  fc.assert(
    fc.property(length, fc.integer({ min: 16, max: 700 }), fc.nat(75), (width, size, percent) => {
      const tiles = tileRegions({ width, height: 9 }, { size, overlap: percent / 100 });
      expect([tiles[0].x1, tiles.at(-1).x2]).toEqual([0, width]);
      return tiles.slice(1).every((tile, i) => tiles[i].x2 - tile.x1 >= (size * percent) / 100 - 1e-9);
    }),
  );
});

it.each([true, false])('finds each object once and whole (wholePhoto: %s)', async (wholePhoto) => {
  const detector = tileDetector(findBlobs, { size: 64, overlap: 0.25, wholePhoto });
  for (const radius of [4, 6, 11, 23, 50]) {
    const step = 2 * radius + 5;
    const isDisc = (x, y) => Math.hypot((x % step) - radius - 1, (y % step) - radius - 1) <= radius;
    const discs = maskOf(220, 150, isDisc);
    expect(summary(await detector(discs))).toEqual(summary(await findBlobs(discs)));
  }
});

it("moves keypoints to the photo's pixels", async () => {
  const speck = maskOf(200, 200, (x, y) => x === 190 && y === 100);
  const [{ keypoints }] = await tileDetector(findBlobs, { size: 64, wholePhoto: false })(speck);
  expect(keypoints.middle).toEqual({ x: 190, y: 100, score: 1 });
});

it('keeps apart a small fruit in front of a large one, and fruit of other classes', () => {
  const at = (x1, y1, x2, y2, classId = 0) => ({ box: { x1, y1, x2, y2 }, score: 0.5, classId });
  const tiles = [
    { region: { x1: 0, y1: 0, x2: 200, y2: 100 }, objects: [at(10, 10, 90, 90)] },
    { region: { x1: 0, y1: 0, x2: 100, y2: 100 }, objects: [at(40, 40, 60, 60), at(10, 10, 90, 90, 1)] },
  ];
  expect(mergeTileObjects(tiles, { width: 200, height: 100 })).toHaveLength(3);
});

it('mends what a segmenter gets wrong along the seams', async () => {
  const truth = blobs({ width: 200, height: 140 }, 1);
  const blindAtEdges = async (crops) =>
    crops.map(whole).map((part) => {
      const [height, width] = part.shape;
      const isInner = (x, y) => x > 1 && y > 1 && x < width - 2 && y < height - 2;
      return { mask: maskOf(width, height, (x, y) => isInner(x, y) && part.get(y, x)) };
    });
  const [{ mask }] = await tileSegmenter(blindAtEdges, { size: 64, wholePhoto: false })([truth]);
  expect(rowsOf(mask)).toEqual(rowsOf((await blindAtEdges([truth]))[0].mask));
});

it.each([
  [0.9, 0.9, 1],
  [0.55, 0.99, 0],
])(
  'weighs tiles that are %s sure against a whole photo that is %s sure',
  async (ofTile, ofWhole, expected) => {
    const segmenter = async (crops) =>
      crops.map(({ width, height }) => ({
        mask: maskOf(width, height, () => width < 100),
        confidenceAt: () => (width < 100 ? ofTile : ofWhole),
      }));
    const [{ mask }] = await tileSegmenter(segmenter, { size: 40 })([
      ndarray(new Uint8Array(6000), [60, 100]),
    ]);
    expect([...new Set(mask.data)]).toEqual([expected]);
  },
);

it('refuses bad options at once, and too many tiles', () => {
  expect(() => tileDetector(findBlobs, { overlap: 1 })).toThrow(/overlap/);
  expect(() => tileRegions({ width: 9000, height: 9000 }, { size: 16 })).toThrow(/at most 10000 tiles/);
});
