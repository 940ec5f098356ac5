import { detectionMetrics, type DetectionMetrics } from 'orchard-vision';
import { seededRandom } from '../../src/core/random.js';
import { A_TENTH, type Case } from '../harness/case.js';

/** Photos of `count` objects in three classes, each object with two rough detections. */
function photosOf(photos: number, count: number, seed: number) {
  const random = seededRandom(seed);
  const side = 130 * Math.sqrt(count);
  const square = (x: number, y: number, size: number) => ({ x1: x, y1: y, x2: x + size, y2: y + size });
  const truth = Array.from({ length: photos }, () =>
    Array.from({ length: count }, () => ({
      box: square(side * random(), side * random(), 15 + 110 * random()),
      classId: Math.floor(3 * random()),
    })),
  );
  const predicted = truth.map((objects) =>
    [...objects, ...objects].map(({ box: { x1, y1, x2 }, classId }) => ({
      box: square(x1 + 12 * random(), y1 + 12 * random(), (x2 - x1) * (0.85 + 0.3 * random())),
      classId,
      score: random(),
    })),
  );
  return { predicted, truth };
}

const SETS = [
  { photos: 20, count: 5 },
  { photos: 300, count: 7 },
  { photos: 30, count: 100 },
];

const cases: Case<DetectionMetrics>[] = SETS.map(({ photos, count }) => ({
  operation: 'COCO AP',
  input: `${photos} photos of ${count} objects`,
  setUp({ seed }) {
    const { predicted, truth } = photosOf(photos, count, seed);
    const tenth = photosOf(photos / 10, count, seed);
    return {
      run: () => detectionMetrics(predicted, truth, { maxDetections: 100 }),
      values: ({ ap, ap50, ap75, apBySize }) =>
        [ap, ap50, ap75, ...Object.values(apBySize ?? {})].map((value) => value ?? -1),
      peers: [
        { name: 'pycocotools', python: 'metrics.coco_ap', args: { predicted, truth }, tolerance: 1e-9 },
        ...(photos > 100
          ? [
              {
                name: A_TENTH,
                run: () => detectionMetrics(tenth.predicted, tenth.truth, { maxDetections: 100 }),
              },
            ]
          : []),
      ],
    };
  },
}));

export default cases;
