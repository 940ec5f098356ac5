import { seededRandom } from '../../../src/core/random.js';
import type { Result } from '../../../src/core/types.js';
import * as ellipses from '../../../src/ellipse/index.js';
import { polygonToMask, rotatedBoxCorners } from '../../../src/geometry/index.js';
import { arcOf, jitter, leafyOutline } from '../../../test/ellipse/outlines.js';
import { blank, maskOf, paintEllipse } from '../../../test/support/synthetic.js';
import { blankPanel, COLORS, imagePanel, line, maskPanel, saveFigure } from '../figure.js';
import { dots, ellipseLine } from '../shapes.js';

const size = { width: 160, height: 160 };
const [RED, BLUE] = COLORS;
const fruit = { center: { x: 80, y: 80 }, semiMajor: 62, semiMinor: 38, angle: 2.5 };

function found<Fit>(result: Result<Fit>): Fit {
  if (result.ok) return result;
  throw new Error(result.reason);
}

const withAxis = ({ ellipse }: ellipses.EllipseFit): string =>
  ellipseLine(ellipse) + line(ellipses.ellipseEndpoints(ellipse));

function pointsPanel(title: (fit: ellipses.EllipseFit) => string, semiMinor: number, share: number) {
  const points = jitter(arcOf({ ...fruit, semiMinor }, 60, share), 1.5, seededRandom(1));
  const fit = found(ellipses.fitEllipse(points));
  return blankPanel(title(fit), size, withAxis(fit), dots(points));
}

const uncertainty = (fit: ellipses.EllipseFit) =>
  `angleUncertainty ${((180 * fit.angleUncertainty) / Math.PI).toFixed(1)}°`;
saveFigure('ellipse-fit', [
  pointsPanel((fit) => `rmsError ${fit.rmsError.toFixed(1)} px`, 30, 1),
  pointsPanel((fit) => `arcCoverage ${fit.arcCoverage.toFixed(2)}`, 38, 0.55),
  pointsPanel(uncertainty, 45, 1),
  pointsPanel(uncertainty, 61, 1),
]);

const specked = paintEllipse(blank(size), fruit.center, 62, 38, fruit.angle);
for (const [x, y, radius] of [
  [25, 25, 12],
  [140, 130, 5],
  [100, 145, 1],
])
  paintEllipse(specked, { x, y }, radius);
const cut = paintEllipse(blank(size), { x: 22, y: 85 }, 75, 45, 2.7);
const best = found(ellipses.fitMaskEllipse(specked));
saveFigure('ellipse-masks', [
  maskPanel(`fitMaskEllipse, iou ${best.iou.toFixed(2)}`, specked, withAxis(best)),
  maskPanel('ellipseFromMoments', specked, withAxis(found(ellipses.ellipseFromMoments(specked)))),
  ...(['cut', 'outline'] as const).map((frame) =>
    maskPanel(`frame: '${frame}'`, cut, withAxis(found(ellipses.fitMaskEllipse(cut, { frame })))),
  ),
]);

saveFigure(
  'ellipse-robust',
  [0, 1, 2, 3].map((seed) => {
    const { points } = leafyOutline(seed);
    const [plain, robust] = [ellipses.fitEllipse, ellipses.fitEllipseRobust].map((fit) => found(fit(points)));
    const caption = `arcCoverage ${robust.arcCoverage.toFixed(2)}`;
    return maskPanel(
      caption,
      polygonToMask(points, size),
      ellipseLine(plain.ellipse, BLUE),
      ellipseLine(robust.ellipse),
    );
  }),
);

const small = { center: { x: 7.3, y: 7.6 }, semiMajor: 6, semiMinor: 3.5, angle: 2.5 };
const soft = maskOf(16, 16, (x, y) => 255 / (1 + Math.exp(1.5 * ellipses.ellipseDistance(small, { x, y }))));
const distances = maskOf(
  40,
  40,
  (x, y) => 110 + 1.8 * ellipses.ellipseDistance(fruit, { x: 4 * x + 1.5, y: 4 * y + 1.5 }),
);
const quarter = { ...fruit, center: { x: 19.6, y: 19.6 }, semiMajor: 15.5, semiMinor: 9.5 };
const other = { ...fruit, center: { x: 90, y: 85 }, angle: 0.2 };
const rect = ellipses.ellipseToRotatedRect(fruit);
saveFigure('ellipse-measures', [
  imagePanel('findOutlines', soft, dots(ellipses.findOutlines(soft, { level: 127.5 })[0].points, 0.35, RED)),
  imagePanel('ellipseDistance', distances, ellipseLine(quarter)),
  blankPanel(
    `ellipseIoU ${ellipses.ellipseIoU(fruit, other).toFixed(2)}`,
    size,
    ellipseLine(fruit),
    ellipseLine(other, BLUE),
  ),
  blankPanel(
    'ellipseToRotatedRect',
    size,
    ellipseLine(fruit),
    line(
      rotatedBoxCorners({ ...rect.size, center: rect.center, angle: (rect.angle * Math.PI) / 180 }),
      BLUE,
      true,
    ),
  ),
]);
