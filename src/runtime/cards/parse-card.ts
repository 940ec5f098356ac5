import * as v from 'valibot';
import { messageOf } from '../../core/errors.js';
import { INTERPOLATIONS } from '../../image/resize.js';
import { YOLO_FORMATS } from '../../postprocess/yolo/formats.js';
import { invalidModel } from '../errors.js';
import type { CardOptions, Scaling } from './card.js';

const VERSION = 1;
const MAX_SIDE = 16_384;

export const SCALINGS: Record<Scaling, { mean: number[]; std: number[] }> = {
  unit: { mean: [0, 0, 0], std: [255, 255, 255] },
  imagenet: { mean: [123.675, 116.28, 103.53], std: [58.395, 57.12, 57.375] },
  signed: { mean: [127.5, 127.5, 127.5], std: [127.5, 127.5, 127.5] },
  raw: { mean: [0, 0, 0], std: [1, 1, 1] },
};

/** Checks a card, or part of one, given as data or as JSON. `owner` is the model or file that errors name. */
export function parseCard(source: unknown, owner: { name?: string }): CardOptions {
  const data = typeof source === 'string' ? parseJson(source, owner) : source;
  const version = (data as { version?: unknown } | null)?.version;
  if (typeof version === 'number' && version > VERSION) {
    const problem = `its card has version ${version}, and this release reads up to ${VERSION}`;
    throw invalidModel(owner, `${problem}; update orchard-vision`);
  }
  if (Array.isArray(data)) throw invalidModel(owner, 'card: expected an object, got an array');
  const { success, output, issues } = v.safeParse(cardSchema(), data, { abortEarly: true });
  if (success) return output;
  const [issue] = issues;
  const field = ['card', v.getDotPath(issue)].filter(Boolean).join('.');
  throw invalidModel(owner, `${field}: ${issue.expected === 'never' ? 'no such field' : issue.message}`);
}

function parseJson(text: string, owner: { name?: string }): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw invalidModel(owner, `the card is not JSON (${messageOf(cause)})`, cause);
  }
}

function cardSchema(): v.GenericSchema<unknown, CardOptions> {
  const fields = <Entries extends v.ObjectEntries>(entries: Entries) => v.partial(v.strictObject(entries));
  const count = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_SIDE));
  const finite = v.pipe(v.number(), v.finite());
  const positive = v.pipe(finite, v.gtValue(0));
  const fraction = v.pipe(v.number(), v.minValue(0), v.maxValue(1));
  const names = v.pipe(v.array(v.string()), v.minLength(1));
  const layout = v.picklist(['NCHW', 'NHWC']);
  return fields({
    version: v.literal(VERSION),
    name: v.string(),
    task: v.picklist(['detection', 'segmentation', 'classification']),
    classes: names,
    input: fields({
      width: count,
      height: count,
      layout,
      order: v.picklist(['rgb', 'bgr']),
      scaling: v.picklist(Object.keys(SCALINGS) as Scaling[]),
      mean: v.pipe(v.array(finite), v.length(3)),
      std: v.pipe(v.array(positive), v.length(3)),
      fit: v.picklist(['letterbox', 'top-left', 'stretch', 'crop']),
      interpolation: v.picklist(INTERPOLATIONS),
      enlarge: v.union([v.boolean(), count]),
      stride: count,
      cropScale: positive,
      maxBatch: count,
    }),
    output: fields({
      format: v.picklist([...YOLO_FORMATS, 'logits', 'probabilities', 'labels']),
      layout,
      scoreThreshold: fraction,
      iouThreshold: fraction,
      multiLabel: v.boolean(),
      keypoints: names,
      anchors: v.union([v.picklist(['yolov7', 'yolov7-tiny']), v.array(v.array(positive))]),
    }),
    about: v.record(v.string(), v.unknown()),
  });
}
