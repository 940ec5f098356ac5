import { toNdArray } from '../../core/grid.js';
import type { Box, Mask, Point, Size } from '../../core/types.js';
import { edgeToCenter } from '../../geometry/half-pixel.js';
import { unletterboxPoint } from '../../image/letterbox-transform.js';
import { argmax } from '../../postprocess/activations.js';
import { floatValues } from '../../postprocess/float-values.js';
import {
  regionInMap,
  scoresAt,
  twoClassMap,
  upsampleArgmax,
  type ScoreMap,
} from '../../postprocess/score-map.js';
import type { ModelCard } from '../cards/card.js';
import { describeShapes, invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import type { Segmentation } from '../stages.js';
import { slotOf, type ModelOutput } from './run-model.js';
import { scorePlanes } from './score-planes.js';
import { backgroundScore, checkClassCount, checkLabel, probabilityOf, tellScoreFormat } from './scores.js';

const KEYPOINTS = 'keypoints';

/** The place of the class map among a segmenter's outputs: the first that is not its keypoints. */
export function mapIndex(session: Session): number {
  return Math.max(
    session.outputs.findIndex(({ name }) => name !== KEYPOINTS),
    0,
  );
}

export function readSegmentation(session: Session, card: ModelCard, output: ModelOutput): Segmentation {
  const { source, size } = output.transform;
  const tensor = slotOf(session, output, mapIndex(session));
  const planes = scorePlanes(session, card, tensor, size);
  const region = regionInMap(planes, output.transform);
  const format = tellScoreFormat(session, card, planes.data, planes.classes, tensor.type);
  const keypoints = readKeypoints(session, card, output);
  if (format === 'labels') {
    if (planes.classes > 1)
      throw invalidModel(session, `expected one plane of labels, got ${planes.classes}`);
    new Set(planes.data).forEach((label) => checkLabel(session, card, label, 256));
    return { mask: nearestLabels(planes, source, region), ...keypoints };
  }
  const map = planes.classes === 1 ? twoClassMap(planes, backgroundScore(format)) : planes;
  checkClassCount(session, card, map.classes);
  const confidenceAt = (point: Point) => {
    const scores = scoresAt(map, source, region, point);
    return probabilityOf(format, scores, argmax(scores));
  };
  return { mask: toNdArray(upsampleArgmax(map, source, region)), confidenceAt, ...keypoints };
}

/** The output `keypoints`: x and y as fractions of the input's size, then a score. */
function readKeypoints(
  session: Session,
  card: ModelCard,
  output: ModelOutput,
): Pick<Segmentation, 'keypoints'> {
  const names = card.output.keypoints;
  if (!names) return {};
  const index = session.outputs.findIndex(({ name }) => name === KEYPOINTS);
  const values = index < 0 ? [] : floatValues(slotOf(session, output, index));
  if (values.length !== 3 * names.length) {
    const expected = `an output named ${KEYPOINTS} of shape [?, ${names.length}, 3]`;
    throw invalidModel(session, `expected ${expected}, got ${describeShapes(output.tensors)}`);
  }
  const { width, height } = output.transform.size;
  const entries = names.map((name, i) => {
    const point = { x: edgeToCenter(values[3 * i] * width), y: edgeToCenter(values[3 * i + 1] * height) };
    return [name, { ...unletterboxPoint(point, output.transform), score: values[3 * i + 2] }];
  });
  return { keypoints: Object.fromEntries(entries) };
}

/** Ids cannot be blended, so each pixel takes the label under its centre. */
function nearestLabels(labels: ScoreMap, { width, height }: Size, region: Box): Mask {
  const cellsUnder = (length: number, from: number, to: number) =>
    Int32Array.from({ length }, (_, pixel) => from + ((pixel + 0.5) * (to - from)) / length);
  const columns = cellsUnder(width, region.x1, region.x2);
  const rows = cellsUnder(height, region.y1, region.y2);
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    if (rows[y] === rows[y - 1]) data.copyWithin(y * width, (y - 1) * width, y * width);
    else
      for (let x = 0; x < width; x++) data[y * width + x] = labels.data[rows[y] * labels.width + columns[x]];
  }
  return toNdArray({ data, width, height });
}
