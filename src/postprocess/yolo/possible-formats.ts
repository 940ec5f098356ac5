import type { Size } from '../../core/types.js';
import { cellCounts } from './dense-candidates.js';
import type { YoloFormat } from './formats.js';

const ANCHORS_PER_CELL = 3;

/** Every format that outputs of these shapes could be. More than one means that shape alone cannot tell. */
export function possibleFormats(
  shapes: readonly (readonly number[])[],
  inputSize: Size,
  classCount?: number,
): YoloFormat[] {
  const ofRank = (rank: number) => shapes.find((dims) => dims.length === rank);
  if (shapes.length === 4 && shapes[1][2] === 4) return ['yolov7-tensorrt'];
  const table = ofRank(3);
  if (!table) return ofRank(5) ? ['yolov7-raw'] : ofRank(2)?.[1] === 7 ? ['yolov7-end2end'] : [];

  const [, major, minor] = table;
  const cells = cellCounts(inputSize);
  const hasMasks = ofRank(4) !== undefined;
  if (cells.includes(minor) && major > 4 && major < minor) {
    if (hasMasks) return ['yolov8-seg'];
    const extras = major - 4 - (classCount ?? 1);
    if (classCount && extras > 0) return [extras === 1 ? 'yolov8-obb' : 'yolov8-pose'];
    return (['yolov8', 'yolov8-obb', 'yolov8-pose'] as const).slice(0, Math.max(extras, 0) + 1);
  }
  if (minor < 6) return [];
  if (cells.includes(major / ANCHORS_PER_CELL)) return [hasMasks ? 'yolov7-seg' : 'yolov7-grid'];
  if (hasMasks) return ['end2end-seg', 'yolov7-seg'];
  if (cells.includes(major)) return ['yolox', 'yolov7-grid'];
  return [minor === 6 ? 'end2end' : minor === 7 ? 'end2end-obb' : 'end2end-pose', 'yolov7-grid'];
}
