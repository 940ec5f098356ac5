import { checkChoice, checkInteger, checkList, checkNumber, checkOptions } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { accumulate, measureAll, records, type Accumulator, type Metric } from './accumulator.js';
import { bestFirst, checkTruth, findCandidates, footprintOf } from './candidates.js';
import { rankByClass, type MatchedPhoto } from './detection-ranking.js';
import { summarizeDetections } from './detection-summary.js';
import type {
  DetectionMetrics,
  DetectionMetricsOptions,
  ScoredObject,
  TrueObject,
} from './detection-types.js';
import { isIgnored } from './matchers.js';
import { PROTOCOL_NAMES, protocolOf, type Protocol } from './protocols.js';

/** Precision, recall, their curves and average precision, from two lists with one entry for each photo. */
export function detectionMetrics(
  predicted: readonly (readonly ScoredObject[])[],
  truth: readonly (readonly TrueObject[])[],
  options?: DetectionMetricsOptions,
): DetectionMetrics {
  return measureAll(detectionMetric(options), predicted, truth);
}

/** `detectionMetrics`, photo by photo. It keeps about ten numbers a detection. */
export function createDetectionAccumulator(
  options?: DetectionMetricsOptions,
): Accumulator<readonly ScoredObject[], readonly TrueObject[], DetectionMetrics> {
  return accumulate(detectionMetric(options));
}

export function detectionMetric(
  options: DetectionMetricsOptions = {},
): Metric<readonly ScoredObject[], readonly TrueObject[], DetectionMetrics, MatchedPhoto[]> {
  const settings = detectionSettings(options);
  const protocol = protocolOf(settings.protocol);
  return {
    ...records<MatchedPhoto>(),
    settings: { metric: 'detection', ...settings },
    measure: (predicted, truth) => [matchPhoto(predicted, truth, settings, protocol)],
    summarize: (photos) => summarizeDetections(rankByClass(photos), settings),
  };
}

export function detectionSettings(options: DetectionMetricsOptions): Required<DetectionMetricsOptions> {
  const { protocol = 'coco', compare = 'box', maxDetections = Infinity } = checkOptions(options);
  checkChoice('protocol', protocol, PROTOCOL_NAMES);
  checkChoice('compare', compare, ['box', 'mask']);
  if (maxDetections !== Infinity) checkInteger('maxDetections', maxDetections, 1);
  const iouThresholds = [
    ...checkList('iouThresholds', options.iouThresholds ?? protocolOf(protocol).iouThresholds),
  ];
  iouThresholds.forEach((value, i) =>
    checkNumber(`iouThresholds[${i}]`, value, iouThresholds[i - 1] ?? 0.01, 1),
  );
  if (iouThresholds.length === 0 || iouThresholds.length > 30) {
    throw invalidArgument('iouThresholds', '1 to 30 numbers', iouThresholds);
  }
  return { protocol, compare, maxDetections, iouThresholds };
}

function matchPhoto(
  predicted: readonly ScoredObject[],
  truth: readonly TrueObject[],
  { compare, iouThresholds: thresholds, maxDetections }: Required<DetectionMetricsOptions>,
  { sizes, match }: Protocol,
): MatchedPhoto {
  const detections = capEachClass(bestFirst(predicted), maxDetections);
  const found = detections.map((detection) => footprintOf('predicted', detection, compare));
  const labelled = checkTruth(truth).map((object) => footprintOf('truth', object, compare));
  const candidates = findCandidates(found, labelled, truth, thresholds[0]);
  // A range of sizes changes the matches only where a detection can choose between objects.
  const hasChoice = candidates.some((list) => list.length > 1);
  const everyThreshold = 2 ** thresholds.length - 1;

  let matches: number[][] | undefined;
  const bySize = sizes.map(([min, max]) => {
    const isOutside = (area: number): boolean => area < min || area > max;
    const ignored = truth.map((object, i) => isIgnored(object) || isOutside(object.area ?? labelled[i].area));
    const input = { candidates, truth, ignored, thresholds };
    if (!matches || hasChoice) matches = thresholds.map((threshold) => match(input, threshold));
    const hits = detections.map(() => 0);
    const skips = found.map(({ area }) => (isOutside(area) ? everyThreshold : 0));
    for (let bit = 0; bit < matches.length; bit++) {
      for (let i = 0; i < hits.length; i++) {
        const object = matches[bit][i];
        if (object >= 0) (ignored[object] ? skips : hits)[i] |= 1 << bit;
      }
    }
    return {
      hits,
      skips,
      objects: truth.filter((_, i) => !ignored[i]).map(({ classId }) => classId as number),
    };
  });
  return { classIds: detections.map((d) => d.classId), scores: detections.map((d) => d.score), bySize };
}

function capEachClass(detections: ScoredObject[], most: number): ScoredObject[] {
  if (detections.length <= most) return detections;
  const counts = new Map<number, number>();
  return detections.filter(({ classId }) => {
    const count = (counts.get(classId) ?? 0) + 1;
    counts.set(classId, count);
    return count <= most;
  });
}
