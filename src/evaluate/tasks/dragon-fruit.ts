import { distance } from '../../geometry/vector.js';
import type { Instance } from '../../labels/instances.js';
import { endpointErrors, type EndpointErrors, type FruitEnds } from '../../metrics/endpoints.js';
import { errorsByScore, type Outcome } from '../../metrics/errors-by-score.js';
import { mean, ratio, sum } from '../../metrics/statistics.js';
import { degrees, formatValue, histogram, type Figures } from '../figures.js';
import type { EvaluatorOptions } from '../types.js';
import { createObjectScorer, type ObjectPart, type Pair } from './objects.js';
import { errorRates, tally, type Scorer, type Verdict } from './scorer.js';

export const POSTURES = ['side', 'front'];

/** One reported fruit. It is wrong if it is no fruit, has the wrong posture, or has head and root reversed. */
interface Judged extends Outcome {
  /** The true fruit's, if it found one. */
  posture?: string;
  isPostureRight: boolean;
  /** For a side fruit that was called so, and whose ends are labelled. */
  ends?: EndpointErrors;
}

interface Part extends ObjectPart, Verdict {
  judged: Judged[];
  missed: number;
}

export function dragonFruitScorer(options: EvaluatorOptions, minScore: number): Scorer<Part> {
  const objects = createObjectScorer(
    POSTURES,
    { ...options, protocol: options.protocol ?? 'yolov7' },
    minScore,
  );
  return {
    knows: (label) => POSTURES.includes(label),
    measure(truth, predicted) {
      const { part, pairs, missed } = objects.measure(truth, predicted);
      const judged = pairs.map(judge);
      return { ...part, judged, missed, ...verdictOf(judged, missed) };
    },
    figures(parts) {
      const resample = objects.resampler(parts);
      return (sample) => {
        const judged = sample.flatMap((photo) => parts[photo].judged);
        const missed = sum(sample.map((photo) => parts[photo].missed));
        return { ...figuresOf(judged, missed), ap50: resample(sample).ap50, ...errorRates(judged) };
      };
    },
    details(parts) {
      const judged = parts.flatMap((part) => part.judged);
      const ends = judged.flatMap((fruit) => fruit.ends ?? []);
      const details = objects.details(parts);
      const histograms = [
        histogram(
          'Angle error',
          'degrees',
          90,
          ends.map(({ angleError }) => degrees(angleError)),
        ),
        histogram(
          'Distance error over length',
          'fraction',
          1,
          ends.map((errors) => errors.distanceErrorOverLength),
        ),
      ];
      return {
        ...details,
        histograms: [...histograms, ...details.histograms],
        errorsByScore: errorsByScore(judged),
      };
    },
    notes(parts) {
      const bare = parts
        .flatMap(({ judged }) => judged)
        .filter((fruit) => fruit.posture === 'side' && fruit.isPostureRight && !fruit.ends);
      return bare.length > 0
        ? [`Side fruit without labelled head and root, left out of AE, CA and DE: ${bare.length}`]
        : [];
    },
  };
}

function judge({ predicted, truth }: Pair): Judged {
  const isPostureRight = truth?.label === predicted.label;
  const { head, root } =
    truth?.label === 'side' && isPostureRight ? endsOf(truth) : ({} as Partial<FruitEnds>);
  const ends =
    head && root && distance(head, root) > 0
      ? endpointErrors([endsOf(predicted)], [{ head, root }])
      : undefined;
  return {
    score: predicted.score ?? 1,
    wrong: !isPostureRight || ends?.accuracy === 0,
    posture: truth?.label,
    isPostureRight,
    ends,
  };
}

function endsOf({ keypoints }: Instance): Partial<FruitEnds> {
  return { head: keypoints.get('head'), root: keypoints.get('root') };
}

function figuresOf(judged: Judged[], missed: number): Figures {
  const found = judged.filter(({ posture }) => posture);
  const shareRight = (fruit: Judged[]): number | null =>
    mean(fruit.map(({ isPostureRight }) => Number(isPostureRight)));
  const meanOf = (name: keyof EndpointErrors): number | null =>
    mean(found.map(({ ends }) => ends?.[name] ?? null));
  return {
    precision: ratio(found.length, judged.length),
    recall: ratio(found.length, found.length + missed),
    postureAccuracy: shareRight(found),
    frontRecall: shareRight(found.filter(({ posture }) => posture === 'front')),
    angleError: degrees(meanOf('angleError')),
    headRootAccuracy: meanOf('accuracy'),
    distanceError: meanOf('distanceError'),
    distanceErrorOverLength: meanOf('distanceErrorOverLength'),
  };
}

function verdictOf(judged: Judged[], missed: number): Verdict {
  const count = (test: (fruit: Judged) => unknown): number => judged.filter(test).length;
  const angle = judged.reduce((most, { ends }) => Math.max(most, degrees(ends?.angleError ?? 0) ?? 0), 0);
  const faults = tally({
    missed,
    false: count(({ posture }) => !posture),
    'in the wrong posture': count(({ posture, isPostureRight }) => posture && !isPostureRight),
    'with ends reversed or missing': count(({ ends }) => ends?.accuracy === 0),
  });
  return {
    fault: missed + count(({ wrong }) => wrong) + angle / 90,
    summary: [faults, angle > 0 && `axis off by ${formatValue(angle, 'degrees')}`].filter(Boolean).join(', '),
  };
}
