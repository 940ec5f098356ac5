// The formats that give a row for every cell or anchor, and so still need non-maximum suppression.
import { invalidArgument } from '../../core/errors.js';
import { checkLimit } from '../../core/limits.js';
import type { Box, Size, TensorData } from '../../core/types.js';
import { argmax, sigmoid } from '../activations.js';
import { checkNotNaN, floatValues } from '../float-values.js';
import { ANCHORS } from './formats.js';
import { centeredBox, classColumns, findTable, rowTail, type Table } from './table.js';
import type { Candidate, DecodeYoloOptions } from './types.js';

export type Settings = DecodeYoloOptions & { scoreThreshold: number };

const YOLOX_STRIDES = [8, 16, 32, 64];

/** v5 and v7 `--grid`: cx, cy, w, h, objectness, classes, extras. */
export function gridCandidates(
  outputs: readonly TensorData[],
  settings: Settings,
  extras: number,
): Candidate[] {
  const table = findTable(outputs, 3);
  const { data } = table;
  return objectnessCandidates(table, settings, extras, {
    boxOf: (_, at) => centeredBox(data[at], data[at + 1], data[at + 2], data[at + 3]),
  });
}

/** YOLOX (Ge et al. 2021): as `gridCandidates`, but boxes are relative to their cells. */
export function yoloxCandidates(outputs: readonly TensorData[], settings: Settings): Candidate[] {
  const table = findTable(outputs, 3);
  const { data, rows } = table;
  const counts = cellCounts(settings.inputSize);
  if (!counts.includes(rows)) throw invalidArgument('outputs', `${counts[0]} rows, one a cell`, rows);
  return objectnessCandidates(table, settings, 0, {
    trainsOneClass: true,
    boxOf(row, at) {
      const { x, y, stride } = locateCell(row, settings.inputSize);
      const [width, height] = [Math.exp(data[at + 2]) * stride, Math.exp(data[at + 3]) * stride];
      return centeredBox((data[at] + x) * stride, (data[at + 1] + y) * stride, width, height);
    },
  });
}

/** v7 with no flags (Wang et al. 2022): logits of shape [B, anchors, height, width, 5 + classes], one a head. */
export function rawCandidates(outputs: readonly TensorData[], settings: Settings): Candidate[] {
  const heads = outputs.filter(({ dims }) => dims.length === 5).sort((a, b) => b.dims[2] - a.dims[2]);
  const anchors = typeof settings.anchors === 'string' ? ANCHORS[settings.anchors] : settings.anchors;
  if (anchors?.length !== heads.length || heads.some(({ dims }, i) => anchors[i].length !== 2 * dims[1])) {
    const expected = `'yolov7', 'yolov7-tiny' or the model's own list for each of its ${heads.length} heads`;
    throw invalidArgument('anchors', expected, settings.anchors);
  }
  return heads.flatMap((head, level) => {
    const [, count, height, width, columns] = head.dims;
    const data = checkNotNaN('outputs', floatValues(head));
    const stride = settings.inputSize.width / width;
    const table = { data, rows: count * height * width, columns, rowStep: columns, columnStep: 1 };
    return objectnessCandidates(table, settings, 0, {
      logits: true,
      boxOf(row, at) {
        const [x, y, w, h] = data.subarray(at, at + 4).map((logit) => 2 * sigmoid(logit));
        const anchor = 2 * Math.floor(row / (width * height));
        return centeredBox(
          (x - 0.5 + (row % width)) * stride,
          (y - 0.5 + (Math.floor(row / width) % height)) * stride,
          w * w * anchors[level][anchor],
          h * h * anchors[level][anchor + 1],
        );
      },
    });
  });
}

/** v8 and v11: cx, cy, w, h, classes and extras, each along the last axis. */
export function columnCandidates(
  outputs: readonly TensorData[],
  settings: Settings,
  extras: number,
): Candidate[] {
  const table = findTable(outputs, 3, true);
  const { data, rows } = table;
  if (rows < table.columns && !cellCounts(settings.inputSize).includes(rows)) {
    throw invalidArgument('outputs', 'objects along the last axis', [table.columns, rows]);
  }
  const classes = classColumns(table.columns, 4 + extras, settings.classCount);
  const candidates: Candidate[] = [];
  const add = (row: number, classId: number): void => {
    const box = centeredBox(data[row], data[rows + row], data[2 * rows + row], data[3 * rows + row]);
    const score = data[(4 + classId) * rows + row];
    checkLimit(
      'outputs',
      candidates.push({ box, score, classId, extras: () => rowTail(table, row, extras) }),
      'detections',
    );
  };
  // Class by class, so that memory is read in order.
  const { multiLabel } = settings;
  const scores = new Float64Array(rows).fill(settings.scoreThreshold);
  const classIds = new Int32Array(rows).fill(-1);
  for (let classId = 0, at = 4 * rows; classId < classes; classId++) {
    for (let row = 0; row < rows; row++, at++) {
      if (!(data[at] > scores[row])) continue;
      if (multiLabel) add(row, classId);
      else {
        scores[row] = data[at];
        classIds[row] = classId;
      }
    }
  }
  classIds.forEach((classId, row) => classId >= 0 && add(row, classId));
  return candidates;
}

/** How many cells a model has with three heads (strides 8 to 32), and with four. */
export function cellCounts(size: Size): number[] {
  const [a, b, c, d] = YOLOX_STRIDES.map(
    (step) => Math.ceil(size.width / step) * Math.ceil(size.height / step),
  );
  return [a + b + c, a + b + c + d];
}

function locateCell(row: number, size: Size, level = 0): { x: number; y: number; stride: number } {
  const stride = YOLOX_STRIDES[level];
  const width = Math.ceil(size.width / stride);
  const cells = width * Math.ceil(size.height / stride);
  if (row >= cells) return locateCell(row - cells, size, level + 1);
  return { x: row % width, y: Math.floor(row / width), stride };
}

interface RowReader {
  boxOf: (row: number, at: number) => Box;
  logits?: boolean;
  /** v7 leaves the class score of a one-class model untrained. */
  trainsOneClass?: boolean;
}

function objectnessCandidates(
  table: Table,
  settings: Settings,
  extras: number,
  reader: RowReader,
): Candidate[] {
  const { data, rows, columns } = table;
  const { scoreThreshold } = settings;
  const classes = classColumns(columns, 5 + extras, settings.classCount);
  const activate = reader.logits ? sigmoid : Number;
  const floor = reader.logits ? Math.log(scoreThreshold / (1 - scoreThreshold)) : scoreThreshold;
  const candidates: Candidate[] = [];
  const offer = (row: number, at: number, classId: number): void => {
    const classScore = classes > 1 || reader.trainsOneClass ? activate(data[at + 5 + classId]) : 1;
    const score = activate(data[at + 4]) * classScore;
    if (score <= scoreThreshold) return;
    checkLimit(
      'outputs',
      candidates.push({
        box: reader.boxOf(row, at),
        score,
        classId,
        extras: () => rowTail(table, row, extras),
      }),
      'detections',
    );
  };
  for (let row = 0, at = 0; row < rows; row++, at += columns) {
    if (!(data[at + 4] > floor)) continue;
    if (settings.multiLabel) for (let classId = 0; classId < classes; classId++) offer(row, at, classId);
    else offer(row, at, argmax(data.subarray(at + 5, at + 5 + classes)));
  }
  return candidates;
}
