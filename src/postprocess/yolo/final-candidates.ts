// The end-to-end formats, whose rows are final.
import { invalidArgument } from '../../core/errors.js';
import type { Box, TensorData } from '../../core/types.js';
import { floatValues } from '../float-values.js';
import { centeredBox, findTable, rowTail } from './table.js';
import type { Candidate } from './types.js';

/** v10, 26 and `nms=True`: x1, y1, x2, y2 (cx, cy, w, h if `oriented`), score, class, extras. */
export function endToEndCandidates(
  outputs: readonly TensorData[],
  extras: number,
  oriented: boolean,
): Candidate[] {
  const table = findTable(outputs, 3);
  const { data, rows, columns } = table;
  if (columns !== 6 + extras) throw invalidArgument('outputs', `${6 + extras} numbers an object`, columns);
  return Array.from({ length: rows }, (_, row) => {
    const at = row * columns;
    const box = oriented
      ? centeredBox(data[at], data[at + 1], data[at + 2], data[at + 3])
      : cornerBox(data, at);
    return { box, score: data[at + 4], classId: data[at + 5], extras: () => rowTail(table, row, extras) };
  });
}

/** v7 `--end2end --max-wh`: batch, x1, y1, x2, y2, class, score, for all images together. */
export function batchedCandidates(outputs: readonly TensorData[]): Candidate[] {
  const { data, rows, columns } = findTable(outputs, 2);
  if (columns !== 7) throw invalidArgument('outputs', '7 numbers an object', columns);
  const candidates: Candidate[] = [];
  for (let at = 0; at < rows * columns; at += columns) {
    if (!Number.isInteger(data[at]))
      throw invalidArgument('outputs', 'a batch index first in each row', data[at]);
    if (data[at] === 0)
      candidates.push({ box: cornerBox(data, at + 1), classId: data[at + 5], score: data[at + 6] });
  }
  return candidates;
}

/** v7 `--end2end` in TensorRT: `num_dets`, `det_boxes`, `det_scores` and `det_classes`, in that order. */
export function tensorRtCandidates(outputs: readonly TensorData[]): Candidate[] {
  if (outputs.length !== 4)
    throw invalidArgument('outputs', 'counts, boxes, scores and classes', outputs.length);
  const [[count], boxes, scores, classIds] = outputs.map(floatValues);
  return Array.from(scores.subarray(0, count), (score, i) => {
    return { box: cornerBox(boxes, 4 * i), score, classId: classIds[i] };
  });
}

function cornerBox(data: Float32Array, at: number): Box {
  return { x1: data[at], y1: data[at + 1], x2: data[at + 2], y2: data[at + 3] };
}
