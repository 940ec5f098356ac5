import type { Detection } from '../../../src/core/types.js';
import {
  boxAround,
  pixelBounds,
  polygonToMask,
  rotatedBoxBounds,
  rotatedBoxCorners,
} from '../../../src/geometry/index.js';
import { crop } from '../../../src/image/index.js';
import { maskNms, nms, rotatedNms, softNms } from '../../../src/postprocess/index.js';
import { blankPanel, COLORS, line, saveFigure } from '../figure.js';
import { boxLine } from '../shapes.js';

const size = { width: 190, height: 130 };

const candidates = [
  [50, 50, 60, 0.95, 0],
  [55, 45, 62, 0.8, 0],
  [47, 58, 58, 0.7, 0],
  [38, 42, 22, 0.6, 0],
  [135, 80, 64, 0.9, 0],
  [140, 74, 60, 0.75, 1],
  [128, 86, 62, 0.65, 0],
].map(([x, y, side, score, classId]) => ({ box: boxAround({ x, y }, side), score, classId }));

const panel = (title: string, detections: Detection[]) =>
  blankPanel(
    title,
    size,
    ...detections.map(
      ({ box, score, classId }) => `<g opacity="${score.toFixed(2)}">${boxLine(box, COLORS[classId])}</g>`,
    ),
  );

saveFigure(
  'nms-boxes',
  [
    panel('candidates', candidates),
    panel('nms', nms(candidates)),
    panel('classAware: false', nms(candidates, { classAware: false })),
    panel("metric: 'ios'", nms(candidates, { metric: 'ios' })),
    panel('softNms', softNms(candidates)),
  ],
  { columns: 5, panelWidth: 150 },
);

const stalks = [0.6, 0.66, -0.6].map((angle, index) => {
  const rotatedBox = { center: { x: 95, y: 65 }, width: 150, height: 18, angle };
  const box = pixelBounds(rotatedBoxBounds(rotatedBox));
  const mask = crop(polygonToMask(rotatedBoxCorners(rotatedBox), size), box);
  return { box, rotatedBox, mask, score: 0.9 - index / 10, classId: 0 };
});

saveFigure(
  'nms-shapes',
  Object.entries({
    candidates: stalks,
    nms: nms(stalks),
    rotatedNms: rotatedNms(stalks),
    maskNms: maskNms(stalks),
  }).map(([title, kept]) =>
    blankPanel(
      title,
      size,
      ...kept.map(({ rotatedBox }) => line(rotatedBoxCorners(rotatedBox), COLORS[0], true)),
    ),
  ),
);
