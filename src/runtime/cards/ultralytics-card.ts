import type { YoloFormat } from '../../postprocess/yolo/formats.js';
import { invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import type { CardOptions } from './card.js';

const SUFFIXES = new Map([
  ['detect', ''],
  ['segment', '-seg'],
  ['pose', '-pose'],
  ['obb', '-obb'],
]);
const MAX_KEYPOINTS = 10_000;

/** The card that an Ultralytics export's metadata amounts to. Its values are Python's `str()`, not JSON. */
export function ultralyticsCard(session: Pick<Session, 'name' | 'metadata'>): CardOptions {
  const metadata = session.metadata ?? {};
  const { task, names, head = '' } = metadata;
  if (task === undefined || names === undefined || metadata.imgsz === undefined) return {};
  const classes = pythonStrings(names);
  const [height, width = height] = integers(metadata.imgsz);
  const input = { width, height, scaling: 'unit' } as const;
  if (task === 'classify') {
    return {
      task: 'classification',
      classes,
      input: { ...input, fit: 'crop', interpolation: 'pillow-linear' },
      output: { format: 'probabilities' },
    };
  }
  const [stride] = integers(metadata.stride);
  const letterbox = { ...input, stride, fit: 'letterbox', interpolation: 'linear' } as const;
  if (task === 'semantic') return { task: 'segmentation', classes, input: letterbox };
  if (!SUFFIXES.has(task) || head.includes('DETR')) {
    throw invalidModel(session, `Ultralytics ${head || task} models are not supported; export a YOLO model`);
  }
  const isFinal = metadata.end2end === 'True' || metadata.args?.includes("'nms': True");
  const format = `${isFinal ? 'end2end' : 'yolov8'}${SUFFIXES.get(task)}` as YoloFormat;
  const keypoints = task === 'pose' ? keypointNames(metadata) : undefined;
  return { task: 'detection', classes, input: letterbox, output: { format, iouThreshold: 0.7, keypoints } };
}

/** The first class's names where the export has some, or else numbers. */
function keypointNames(metadata: Readonly<Record<string, string>>): string[] {
  const length = Math.min(integers(metadata.kpt_shape)[0] ?? 0, MAX_KEYPOINTS);
  const names = pythonStrings(metadata.kpt_names).slice(0, length);
  return new Set(names).size === length ? names : Array.from({ length }, (_, i) => String(i));
}

function integers(text = ''): number[] {
  return text.match(/\d+/g)?.map(Number) ?? [];
}

/** The string literals in a Python `repr`, in order. */
function pythonStrings(text = ''): string[] {
  const strings: string[] = [];
  let quote: string | undefined;
  for (const [token] of text.matchAll(/\\(?:x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5}|.)|['"]|[^\\'"]+/gs)) {
    if (token === quote) quote = undefined;
    else if (quote) strings[strings.length - 1] += token[0] === '\\' ? unescape(token) : token;
    else if (token === "'" || token === '"') {
      quote = token;
      strings.push('');
    }
  }
  return strings;
}

function unescape(token: string): string {
  if (token.length > 2) return String.fromCodePoint(parseInt(token.slice(2), 16));
  return { n: '\n', r: '\r', t: '\t' }[token[1]] ?? token[1];
}
