import type { DetectionProtocol } from './detection-types.js';
import { matchBestFree, matchBestOnly, matchOnce, type Matcher } from './matchers.js';
import { linspace, sum } from './statistics.js';

/** A precision–recall curve. Recall moves only at hits, so those are all that is kept. */
export interface Curve {
  /** At each hit, the best precision from there on. */
  envelope: number[];
  /** The precision of all detections. */
  lastPrecision: number;
  objects: number;
}

export interface Protocol {
  iouThresholds: number[];
  /** The ranges of area that are scored. The first takes every object. */
  sizes: [min: number, max: number][];
  match: Matcher;
  averagePrecision(curve: Curve): number;
  /** Whether precision and recall at a score are interpolated between the detections on either side. */
  interpolates: boolean;
}

export const PROTOCOL_NAMES: readonly DetectionProtocol[] = ['coco', 'voc', 'voc11', 'yolov7', 'yolov7-v5'];
export const RECALL_GRID = /* @__PURE__ */ linspace(0, 1, 101);

export function protocolOf(name: DetectionProtocol): Protocol {
  const iouThresholds = linspace(0.5, 0.95, 10);
  const sizes: Protocol['sizes'] = [[0, Infinity]];
  const voc = { iouThresholds: [0.5], sizes, match: matchBestOnly, interpolates: false };
  const yolo = { iouThresholds, sizes, match: matchOnce, interpolates: true };
  switch (name) {
    case 'coco':
      return {
        iouThresholds,
        sizes: [...sizes, [0, 32 ** 2], [32 ** 2, 96 ** 2], [96 ** 2, Infinity]],
        match: matchBestFree,
        interpolates: false,
        averagePrecision: (curve) => sum(precisionsAt(curve, RECALL_GRID)) / 101,
      };
    case 'voc':
      return { ...voc, averagePrecision: ({ envelope, objects }) => sum(envelope) / objects };
    case 'voc11':
      return { ...voc, averagePrecision: (curve) => sum(precisionsAt(curve, linspace(0, 1, 11))) / 11 };
    case 'yolov7':
      return { ...yolo, averagePrecision: (curve) => trapezoids(curve, (recall) => recall + 0.01) };
    case 'yolov7-v5':
      return { ...yolo, averagePrecision: (curve) => trapezoids(curve, () => 1) };
  }
}

/** The best precision at each of the ascending recalls, or beyond it. */
export function precisionsAt({ envelope, objects }: Curve, recalls: readonly number[]): Float64Array {
  const precisions = new Float64Array(recalls.length);
  for (let step = 0, hit = 0; step < recalls.length; step++) {
    while (hit < envelope.length && (hit + 1) / objects < recalls[step]) hit++;
    if (hit === envelope.length) break;
    precisions[step] = envelope[hit];
  }
  return precisions;
}

/** Past its last recall, YOLO's curve falls in a straight line to 0 at the recall that `endOf` gives. */
function trapezoids({ envelope, objects, lastPrecision }: Curve, endOf: (last: number) => number): number {
  const last = envelope.length / objects;
  const end = endOf(last);
  let hit = 0;
  const heights = RECALL_GRID.map((recall) => {
    while (hit < envelope.length && (hit + 1) / objects <= recall) hit++;
    if (hit < envelope.length) return envelope[hit];
    return recall < end ? (lastPrecision * (end - recall)) / (end - last) : 0;
  });
  return (sum(heights) - (heights[0] + heights[100]) / 2) / 100;
}
