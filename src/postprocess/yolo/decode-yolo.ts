import { checkChoice, checkNumber, checkSize } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import type { TensorData } from '../../core/types.js';
import { boxArea } from '../../geometry/box.js';
import { checkTransform, stretchTransform, unletterboxBox } from '../../image/letterbox-transform.js';
import { checkTensor } from '../float-values.js';
import { nms } from '../nms.js';
import { rotatedNms } from '../rotated-nms.js';
import {
  columnCandidates,
  gridCandidates,
  rawCandidates,
  yoloxCandidates,
  type Settings,
} from './dense-candidates.js';
import { extrasReader, rotatedBoxOf } from './extras.js';
import { batchedCandidates, endToEndCandidates, tensorRtCandidates } from './final-candidates.js';
import { LAYOUTS, YOLO_FORMATS, type Layout } from './formats.js';
import type { Candidate, DecodeYoloOptions, DetectedObject } from './types.js';

const FINAL_FAMILIES: Layout['family'][] = ['end2end', 'batched', 'tensorrt'];
/** How far above 1 a probability may come out, through float16 or a fast sigmoid. */
const ROUNDING = 1e-3;

/**
 * The objects in a YOLO model's outputs for the first image of a batch, best first: thresholded, suppressed, and
 * mapped back to the photo. `outputs` are in the model's order.
 */
export function decodeYolo(outputs: readonly TensorData[], options: DecodeYoloOptions): DetectedObject[] {
  if (!Array.isArray(outputs)) throw invalidArgument('outputs', 'an array of tensors', outputs);
  outputs.forEach((tensor, i) => checkTensor(`outputs[${i}]`, tensor));
  const layout: Layout = LAYOUTS[checkChoice('format', options?.format, YOLO_FORMATS)];
  const inputSize = checkSize('inputSize', options.inputSize, 1);
  const { transform = stretchTransform(inputSize, inputSize), iouThreshold } = options;
  checkTransform(transform);
  const scoreThreshold = checkNumber('scoreThreshold', options.scoreThreshold ?? 0.25, 0, 1);

  const extras = extrasReader(layout, outputs, options, transform);
  const rows = readCandidates(layout, outputs, { ...options, scoreThreshold }, extras.count);
  const passed = rows.filter(({ score }) => score > scoreThreshold);
  checkLimit('outputs', passed.length, 'detections');
  passed.forEach((candidate) => checkCandidate(candidate, options));
  // Regression can give a side below zero.
  const candidates = passed.filter(({ box }) => box.x2 > box.x1 && box.y2 > box.y1);

  const kept = FINAL_FAMILIES.includes(layout.family)
    ? candidates.sort((a, b) => b.score - a.score)
    : layout.extra === 'angle'
      ? rotatedNms(
          candidates.map((candidate) => ({ ...candidate, rotatedBox: rotatedBoxOf(candidate) })),
          { iouThreshold },
        )
      : nms(candidates, { iouThreshold });
  return kept
    .map((candidate) => {
      const { score, classId } = candidate;
      const object = { box: unletterboxBox(candidate.box, transform), score: Math.min(score, 1), classId };
      return { ...object, ...extras.read(candidate, object.box) };
    })
    .filter(({ box }) => boxArea(box) > 0);
}

function readCandidates(
  { family, extra }: Layout,
  outputs: readonly TensorData[],
  settings: Settings,
  extras: number,
): Candidate[] {
  switch (family) {
    case 'raw':
      return rawCandidates(outputs, settings);
    case 'grid':
      return gridCandidates(outputs, settings, extras);
    case 'yolox':
      return yoloxCandidates(outputs, settings);
    case 'columns':
      return columnCandidates(outputs, settings, extras);
    case 'end2end':
      return endToEndCandidates(outputs, extras, extra === 'angle');
    case 'batched':
      return batchedCandidates(outputs);
    case 'tensorrt':
      return tensorRtCandidates(outputs);
  }
}

/** Reading one format as another gives scores and classes that cannot be. */
function checkCandidate(candidate: Candidate, { format, classCount = Infinity }: DecodeYoloOptions): void {
  const { box, score, classId } = candidate;
  const isClass = Number.isInteger(classId) && classId >= 0 && classId < classCount;
  if (!isClass || score > 1 + ROUNDING || !Number.isFinite(box.x1 + box.y1 + box.x2 + box.y2)) {
    const expected = `${format} rows, with a finite box, a score up to 1 and a known class`;
    throw invalidArgument('outputs', expected, { ...box, score, classId });
  }
}
