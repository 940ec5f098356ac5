import * as geometry from '../../../src/geometry/index.js';
import { findContours } from '../../../src/morphology/index.js';
import { blank, paintEllipse, paintStroke } from '../../../test/support/synthetic.js';
import { blankPanel, COLORS, dot, INK, line, maskPanel, saveFigure } from '../figure.js';
import { boxLine, dots } from '../shapes.js';

const size = { width: 190, height: 130 };
const [RED, BLUE] = COLORS;

const fruit = paintEllipse(blank(size), { x: 90, y: 68 }, 55, 32, -0.4);
for (const bract of [
  [120, 55, 160, 35],
  [100, 50, 122, 22],
  [105, 80, 146, 82],
])
  paintStroke(fruit, bract, 9);
const [{ points }] = findContours(fruit);
const corners = geometry.simplifyPolygon(points, { tolerance: 3 });
const rect = geometry.minAreaRect(points);
const lattice = Array.from({ length: 19 * 13 }, (_, i) => ({
  x: 5 + 10 * (i % 19),
  y: 5 + 10 * Math.floor(i / 19),
}));
const hole = [
  { x: 65, y: 65 },
  { x: 100, y: 58 },
  { x: 80, y: 88 },
];
const [area, length] = [geometry.polygonArea(corners), geometry.polygonLength(corners)].map(Math.round);

saveFigure(
  'geometry-polygons',
  [
    maskPanel('simplifyPolygon', fruit, line(corners, RED, true), dots(corners, 4, RED)),
    maskPanel('convexHull', fruit, line(geometry.convexHull(points), RED, true)),
    maskPanel('minAreaRect', fruit, rect.ok ? line(geometry.rotatedBoxCorners(rect.box), RED, true) : ''),
    blankPanel(`area ${area}, length ${length}`, size, line(corners, RED, true)),
    blankPanel(
      'pointInPolygon',
      size,
      line(corners, INK, true),
      dots(
        lattice.filter((point) => geometry.pointInPolygon(point, corners)),
        4,
        RED,
      ),
    ),
    maskPanel('polygonToMask, two rings', geometry.polygonToMask([corners, hole], size)),
  ],
  { columns: 3 },
);

const [whole, part] = [
  { x1: 30, y1: 20, x2: 140, y2: 110 },
  { x1: 95, y1: 40, x2: 155, y2: 90 },
];
const tilted = [0.5, -0.3].map((angle) => ({ center: { x: 95, y: 65 }, width: 130, height: 40, angle }));
const [first, second] = tilted.map(geometry.rotatedBoxCorners);
const loose = { x1: 1.4, y1: 1.7, x2: 5.6, y2: 4.3 };
const pixelCenters = Array.from({ length: 54 }, (_, i) => ({ x: i % 9, y: Math.floor(i / 9) }));

saveFigure('geometry-boxes', [
  blankPanel(
    'pixelBounds, boxCenter',
    { width: 9, height: 6 },
    dots(pixelCenters, 0.12),
    boxLine(loose),
    boxLine(geometry.pixelBounds(loose), BLUE),
    dot(geometry.boxCenter(loose), 0.16),
  ),
  blankPanel(
    `IoU ${geometry.boxIoU(whole, part).toFixed(2)}, IoS ${geometry.boxIoS(whole, part).toFixed(2)}`,
    size,
    boxLine(whole),
    boxLine(part, BLUE),
  ),
  blankPanel(
    'rotatedBoxBounds',
    size,
    line(first, RED, true),
    boxLine(geometry.rotatedBoxBounds(tilted[0]), BLUE),
  ),
  blankPanel(
    `rotatedBoxIoU ${geometry.rotatedBoxIoU(tilted[0], tilted[1]).toFixed(2)}`,
    size,
    line(first, RED, true),
    line(second, BLUE, true),
  ),
]);
