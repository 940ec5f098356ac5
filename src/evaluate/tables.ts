import { photoCount } from '../labels/folder/notes.js';
import { formatValue } from './figures.js';
import type { Evaluation } from './types.js';

/** A table of text, for the terminal and for the report. */
export interface Table {
  title: string;
  /** The first is the header. */
  rows: string[][];
}

export function tablesOf(evaluation: Evaluation): Table[] {
  return [figureTable, detectionTable, segmentationTable, speedTable].flatMap(
    (make) => make(evaluation) ?? [],
  );
}

function figureTable({ task, photos, figures, confidence }: Evaluation): Table {
  const rows = Object.values(figures).map(({ label, unit, value, interval }) => [
    label,
    formatValue(value, unit),
    interval ? `${formatValue(interval.low, unit)} to ${formatValue(interval.high, unit)}` : '–',
  ]);
  return {
    title: `${task} on ${photoCount(photos)}`,
    rows: [['Figure', 'Value', `${Math.round(100 * confidence)}% interval`], ...rows],
  };
}

function detectionTable({ detection, classes }: Evaluation): Table | undefined {
  if (!detection) return undefined;
  const rows = detection.perClass.map(({ classId, objects, precision, recall, ap50, ap }) => [
    classes[classId],
    `${objects}`,
    ...[precision, recall, ap50, ap].map((value) => formatValue(value)),
  ]);
  return {
    title: `By class (${detection.protocol} protocol; P and R at score ${formatValue(detection.scoreThreshold)}, the best F1)`,
    rows: [['Class', 'Objects', 'P', 'R', 'AP50', 'AP'], ...rows],
  };
}

function segmentationTable({ segmentation }: Evaluation): Table | undefined {
  if (!segmentation) return undefined;
  const rows = segmentation.perClass.map(({ name, pixels, precision, recall, iou, dice }) => [
    name,
    `${pixels}`,
    ...[precision, recall, iou, dice].map((value) => formatValue(value)),
  ]);
  return {
    title: `By class (${segmentation.ignored} pixels ignored)`,
    rows: [['Class', 'Pixels', 'P', 'R', 'IoU', 'Dice'], ...rows],
  };
}

function speedTable({ latency }: Evaluation): Table | undefined {
  if (!latency?.total) return undefined;
  const rows = [...Object.entries(latency.stages), ['total', latency.total] as const].map(
    ([name, { mean, median, p95 }]) => [name, ...[mean, median, p95].map((time) => time.toFixed(1))],
  );
  return {
    title: `Speed, without decoding (${latency.fps?.toFixed(1)} FPS)`,
    rows: [['Stage', 'Mean ms', 'Median ms', '95th percentile ms'], ...rows],
  };
}
