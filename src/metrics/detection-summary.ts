import type { RankedClass } from './detection-ranking.js';
import type { DetectionFigures, DetectionMetrics, DetectionMetricsOptions } from './detection-types.js';
import { bestOperatingPoint } from './operating-point.js';
import { precisionsAt, protocolOf, RECALL_GRID, type Curve } from './protocols.js';
import { mean, ratio } from './statistics.js';

export function summarizeDetections(
  classes: readonly RankedClass[],
  { protocol, iouThresholds }: Required<DetectionMetricsOptions>,
): DetectionMetrics {
  const { averagePrecision, interpolates } = protocolOf(protocol);
  const curvesOf = ({ bySize }: RankedClass, size: number): Curve[] =>
    bySize[size]?.objects.length ? iouThresholds.map((_, bit) => curveOf(bySize[size], 1 << bit)) : [];
  const best = bestOperatingPoint(classes, interpolates);

  const perClass = classes.map((ranked, index) => {
    const curves = curvesOf(ranked, 0);
    const aps = curves.map(averagePrecision);
    const apAt = (iou: number) =>
      aps[iouThresholds.findIndex((value) => Math.abs(value - iou) < 1e-9)] ?? null;
    return {
      classId: ranked.classId,
      objects: ranked.bySize[0].objects.length,
      ap: mean(aps),
      ap50: apAt(0.5),
      ap75: apAt(0.75),
      averageRecall: mean(curves.map(({ envelope, objects }) => envelope.length / objects)),
      ...best.perClass[index],
      curve: curves.length > 0 ? Array.from(precisionsAt(curves[0], RECALL_GRID)) : [],
    };
  });

  const meanOf = (figure: keyof DetectionFigures) => mean(perClass.map((figures) => figures[figure]));
  const apOfSize = (size: number) =>
    mean(classes.flatMap((one) => curvesOf(one, size).map(averagePrecision)));
  return {
    protocol,
    iouThresholds: [...iouThresholds],
    ap: meanOf('ap'),
    ap50: meanOf('ap50'),
    ap75: meanOf('ap75'),
    averageRecall: meanOf('averageRecall'),
    precision: meanOf('precision'),
    recall: meanOf('recall'),
    scoreThreshold: best.score,
    ...(protocol === 'coco' && { apBySize: { small: apOfSize(1), medium: apOfSize(2), large: apOfSize(3) } }),
    perClass,
  };
}

function curveOf({ hits, skips, objects }: RankedClass['bySize'][number], flag: number): Curve {
  const envelope: number[] = [];
  let judged = 0;
  for (let i = 0; i < hits.length; i++) {
    if (hits[i] & flag) envelope.push((envelope.length + 1) / ++judged);
    else if (!(skips[i] & flag)) judged++;
  }
  for (let i = envelope.length - 2; i >= 0; i--) envelope[i] = Math.max(envelope[i], envelope[i + 1]);
  return { envelope, lastPrecision: ratio(envelope.length, judged) ?? 0, objects: objects.length };
}
