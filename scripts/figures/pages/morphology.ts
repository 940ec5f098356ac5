import * as morphology from '../../../src/morphology/index.js';
import { blank, maskOf, noise, paintEllipse, paintStroke } from '../../../test/support/synthetic.js';
import { COLORS, dot, imagePanel, INK, labelPanel, line, maskPanel, saveFigure } from '../figure.js';

const size = { width: 190, height: 130 };
const [RED, BLUE, , GREEN] = COLORS;
const OPERATIONS = ['erode', 'dilate', 'opening', 'closing', 'gradient', 'topHat', 'blackHat'] as const;

const fruit = blank(size);
paintEllipse(fruit, { x: 55, y: 72 }, 42, 30, -0.5);
paintEllipse(fruit, { x: 135, y: 45 }, 20);
paintEllipse(fruit, { x: 180, y: 108 }, 22);
paintStroke(fruit, [85, 52, 100, 30, 120, 36], 2);
paintStroke(fruit, [22, 60, 45, 72], 2, 0);
paintEllipse(fruit, { x: 62, y: 72 }, 9, 7, 0, 0);
paintEllipse(fruit, { x: 138, y: 48 }, 2, 2, 0, 0);
for (const [x, y] of [
  [20, 20],
  [60, 14],
  [115, 100],
  [170, 20],
])
  paintEllipse(fruit, { x, y }, 2);

const kernel = morphology.structuringElement('ellipse', 7);
saveFigure(
  'morphology-kernels',
  (['rect', 'ellipse', 'cross'] as const).map((shape) =>
    maskPanel(shape, morphology.structuringElement(shape, 9)),
  ),
  { panelWidth: 90 },
);
saveFigure('morphology-binary', [
  maskPanel('mask', fruit),
  ...OPERATIONS.map((name) => maskPanel(name, morphology[name](fruit, { kernel }))),
]);

const shaded = maskOf(size.width, size.height, (x, y) => 20 + 2 * (x >> 2) + 130 * fruit.get(y, x));
saveFigure('morphology-gray', [
  imagePanel('image', shaded),
  ...OPERATIONS.map((name) => imagePanel(`${name}Gray`, morphology[`${name}Gray`](shaded, { kernel }))),
]);

saveFigure('morphology-cleaning', [
  maskPanel('fillHoles', morphology.fillHoles(fruit)),
  maskPanel('removeSmallObjects', morphology.removeSmallObjects(fruit, { minArea: 50 })),
  maskPanel('keepLargest', morphology.keepLargest(fruit)),
  maskPanel('clearBorder', morphology.clearBorder(fruit)),
]);

const nested = paintEllipse(
  maskOf(size.width, size.height, (x, y) => fruit.get(y, x)),
  { x: 62, y: 72 },
  3,
);
const contours = morphology.findContours(nested);
saveFigure(
  'morphology-contours',
  [
    maskPanel(
      'findContours: objects red, holes blue',
      nested,
      ...contours.map(({ points, isHole }) => line(points, isHole ? BLUE : RED, true)),
    ),
  ],
  { panelWidth: 380 },
);

const cluster = blank(size);
for (const [x, y, radius] of [
  [35, 40, 22],
  [68, 58, 20],
  [48, 90, 21],
  [100, 44, 19],
])
  paintEllipse(cluster, { x, y }, radius);
paintEllipse(cluster, { x: 145, y: 88 }, 38, 20, -0.8);
const depth = morphology.distanceTransform(cluster);
const parts = morphology.splitTouching(cluster);
const axes = morphology
  .regionProperties(parts)
  .map(({ centroid, orientation, majorAxisLength, minorAxisLength }) => {
    const axis = (length: number, angle: number) =>
      line(
        [-0.5, 0.5].map((end) => ({
          x: centroid.x + end * length * Math.cos(angle),
          y: centroid.y + end * length * Math.sin(angle),
        })),
      );
    return (
      axis(majorAxisLength, orientation) +
      axis(minorAxisLength, orientation + Math.PI / 2) +
      dot(centroid, 2, INK)
    );
  });
saveFigure('morphology-regions', [
  labelPanel('connectedComponents', morphology.connectedComponents(cluster).labels),
  imagePanel(
    'distanceTransform',
    maskOf(size.width, size.height, (x, y) => Math.min(11 * depth.get(y, x), 255)),
  ),
  labelPanel('splitTouching', parts.labels),
  maskPanel('regionProperties', cluster, ...axes),
]);

const branch = paintStroke(blank(size), [8, 20, 60, 32, 120, 30, 180, 14], 11);
paintStroke(branch, [60, 32, 70, 60, 72, 90, 50, 120], 7);
paintStroke(branch, [72, 90, 100, 118], 5);
paintStroke(branch, [130, 28, 140, 70, 165, 90, 170, 65, 138, 60], 5);
paintEllipse(branch, { x: 70, y: 63 }, 12, 6, 0, 0);
const bumps = morphology.dilate(noise(size, 4, 0.012));
const rim = morphology.dilate(branch, { iterations: 2 });
branch.data.forEach((_, at) => (branch.data[at] |= bumps.data[at] & rim.data[at]));
const wood = morphology.fillHoles(morphology.removeSmallObjects(branch, { minArea: 20 }), { maxArea: 20 });

function graphPanel(title: string, options: morphology.SkeletonGraphOptions) {
  const { nodes, edges } = morphology.skeletonGraph(wood, options);
  const lines = edges.map(({ path, bridged }) => line(path, bridged > 0 ? GREEN : RED));
  return maskPanel(
    title,
    wood,
    ...lines,
    ...nodes.map(({ point, kind }) => dot(point, 2, kind === 'tip' ? BLUE : INK)),
  );
}

saveFigure('morphology-graph', [
  labelPanel('skeletonize', morphology.skeletonize(wood)),
  graphPanel('minSpurLength: 0', { minSpurLength: 0 }),
  graphPanel('skeletonGraph', {}),
  graphPanel('maxGap: 16', { maxGap: 16 }),
]);
