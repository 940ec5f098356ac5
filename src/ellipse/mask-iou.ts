import type { Ellipse, MaskInput } from '../core/types.js';
import { overlapRatio } from '../geometry/box-overlap.js';
import { maskRuns, type Runs } from '../morphology/runs.js';
import { checkEllipse, frameCuts } from './checks.js';
import { ellipseArea } from './ellipse-iou.js';
import { ellipseSpans } from './ellipse-spans.js';
import type { FrameOptions } from './types.js';

/** Intersection over union of a mask and the pixels whose centres lie in an ellipse, from 0 to 1. */
export function ellipseMaskIoU(ellipse: Ellipse, mask: MaskInput, options: FrameOptions = {}): number {
  return iouScorer(maskRuns(mask), frameCuts(options))(checkEllipse('ellipse', ellipse));
}

/** Scores ellipses against one mask, each in time that follows its height and not its area. */
export function iouScorer(runs: Runs, isCut: boolean): (ellipse: Ellipse) => number {
  const { bounds, rows, height } = runs;
  const areaBefore = new Int32Array(rows[height] + 1);
  for (let run = 0; run < rows[height]; run++) {
    areaBefore[run + 1] = areaBefore[run] + bounds[2 * run + 1] - bounds[2 * run];
  }

  /** The foreground pixels that come before x, y in reading order. */
  const countBefore = (x: number, y: number): number => {
    let run = rows[y];
    for (let end = rows[y + 1]; run < end;) {
      const middle = (run + end) >> 1;
      if (bounds[2 * middle + 1] <= x) run = middle + 1;
      else end = middle;
    }
    return areaBefore[run] + (run < rows[y + 1] ? Math.max(0, x - bounds[2 * run]) : 0);
  };

  return (ellipse) => {
    let area = 0;
    let shared = 0;
    const isWhole = ellipseSpans(ellipse, runs, (y, from, to) => {
      area += to - from;
      shared += countBefore(to, y) - countBefore(from, y);
    });
    if (!isWhole && !isCut) area = Math.max(area, ellipseArea(ellipse));
    return overlapRatio('iou', area, areaBefore[rows[height]], shared);
  };
}
