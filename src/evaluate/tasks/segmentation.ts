import { toNdArray } from '../../core/grid.js';
import type { Mask } from '../../core/types.js';
import { IGNORE, IGNORE_ID } from '../../labels/names.js';
import { rasterize } from '../../labels/rasterize.js';
import type { Annotation } from '../../labels/types.js';
import { summarizeParts } from '../../metrics/accumulator.js';
import { boundaryIoUMetric } from '../../metrics/boundary-iou.js';
import { clDiceMetric } from '../../metrics/cl-dice.js';
import { segmentationMetric } from '../../metrics/segmentation.js';
import { mean } from '../../metrics/statistics.js';
import { formatValue, histogram } from '../figures.js';
import type { Scorer, Verdict } from './scorer.js';

export interface PixelPart extends Verdict {
  confusion: number[];
  mIoU: number | null;
  /** By class id, for the classes in the photo. */
  shapes: ({ boundary: number[]; centerline: number[] } | undefined)[];
}

export interface PixelScorer extends Scorer<PixelPart> {
  /** As `measure`, of class maps that are painted already. */
  compare(truth: Mask, predicted: Mask): PixelPart;
}

export function segmentationScorer(classes: string[]): PixelScorer {
  const pixels = segmentationMetric({ classes, ignore: IGNORE_ID });
  const boundary = boundaryIoUMetric();
  const centerline = clDiceMetric();
  const summarize = (parts: PixelPart[]) =>
    summarizeParts(
      pixels,
      parts.map(({ confusion }) => confusion),
    );

  function compare(truth: Mask, predicted: Mask): PixelPart {
    const confusion = pixels.measure(predicted, truth);
    const { mIoU, perClass } = pixels.summarize(confusion);
    const shapes = perClass.map(({ classId, iou }) => {
      if (classId === 0 || iou === null) return undefined;
      const [found, labelled] = [predicted, truth].map((map) => judgedPixels(map, classId, truth));
      return { boundary: boundary.measure(found, labelled), centerline: centerline.measure(found, labelled) };
    });
    return { confusion, mIoU, shapes, fault: 1 - (mIoU ?? 1), summary: `mIoU ${formatValue(mIoU)}` };
  }

  return {
    compare,
    knows: (label) => classes.includes(label),
    measure: (truth, predicted) =>
      compare(rasterize(truth, { classes }), paintPrediction(predicted, classes)),
    figures: (parts) => (sample) => {
      const drawn = sample.map((photo) => parts[photo]);
      const { mIoU, mPA, pixelAccuracy } = summarize(drawn);
      const byClass = classes.map((_, id) => drawn.flatMap(({ shapes }) => shapes[id] ?? []));
      return {
        mIoU,
        mPA,
        pixelAccuracy,
        boundaryIoU: mean(
          byClass.map((one) =>
            summarizeParts(
              boundary,
              one.map((part) => part.boundary),
            ),
          ),
        ),
        clDice: mean(
          byClass.map(
            (one) =>
              summarizeParts(
                centerline,
                one.map((part) => part.centerline),
              ).clDice,
          ),
        ),
      };
    },
    details(parts) {
      const segmentation = summarize(parts);
      return {
        classes,
        segmentation,
        confusion: { classes, counts: segmentation.confusion },
        histograms: [
          histogram(
            "Each photo's mIoU",
            'fraction',
            1,
            parts.map(({ mIoU }) => mIoU),
          ),
        ],
      };
    },
  };
}

/** Only labels may set pixels aside. */
export function paintPrediction(predicted: Annotation, classes: readonly string[]): Mask {
  return rasterize(
    { ...predicted, shapes: predicted.shapes.filter(({ label }) => label !== IGNORE) },
    { classes },
  );
}

/** The pixels of one class that the truth does not ignore. */
function judgedPixels({ data, shape }: Mask, classId: number, truth: Mask): Mask {
  const selected = new Uint8Array(data.length);
  for (let i = 0; i < data.length; i++)
    selected[i] = data[i] === classId && truth.data[i] !== IGNORE_ID ? 1 : 0;
  return toNdArray({ data: selected, width: shape[1], height: shape[0] });
}
