import { invalidArgument } from '../../core/errors.js';
import { LAYOUTS } from '../../postprocess/yolo/formats.js';
import { invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';
import type { CardOptions, ModelCard, Task } from './card.js';
import { completeInput } from './complete-input.js';
import { parseCard, SCALINGS } from './parse-card.js';
import { ultralyticsCard } from './ultralytics-card.js';

const METADATA_KEY = 'orchard_vision';

/** What the model's metadata and the caller state between them, with nothing filled in. */
export function statedCard(session: Session, overrides: CardOptions = {}): CardOptions {
  if (
    typeof session?.run !== 'function' ||
    !Array.isArray(session.inputs) ||
    !Array.isArray(session.outputs)
  ) {
    throw invalidArgument('session', 'a Session, with inputs, outputs and run', session);
  }
  const own = parseCard(session.metadata?.[METADATA_KEY] ?? ultralyticsCard(session), session);
  const card = mergeCards(own, parseCard(overrides, session));
  const format = card.output?.format;
  return { ...card, task: card.task ?? (format && format in LAYOUTS ? 'detection' : undefined) };
}

/** The whole card of a model that is to do `task`. */
export function completeCard(session: Session, stated: CardOptions, task: Task): ModelCard {
  if (stated.task && stated.task !== task) {
    throw invalidModel(session, `this is a ${stated.task} model; give a ${task} model here`);
  }
  const { name, classes, output = {}, about } = stated;
  if (output.format && output.format in LAYOUTS !== (task === 'detection')) {
    throw invalidModel(session, `card.output.format: ${output.format} is no format of a ${task} model`);
  }
  if (stated.input?.fit === 'crop' && task !== 'classification') {
    throw invalidModel(
      session,
      'card.input.fit: crop would hide part of the photo; only classifiers take it',
    );
  }
  return {
    version: 1,
    name,
    task,
    // A one-channel segmenter often names only its foreground.
    classes: task === 'segmentation' && classes?.length === 1 ? ['background', ...classes] : classes,
    input: completeInput(session, stated, task),
    output,
    about,
  };
}

/** The fields of `over`, and those of `base` that it leaves undefined. */
export function mergeCards(base: CardOptions, over: CardOptions): CardOptions {
  return {
    ...defined(base),
    ...defined(over),
    input: { ...spelledOut(base.input), ...spelledOut(over.input) },
    output: { ...defined(base.output), ...defined(over.output) },
  };
}

function spelledOut({ scaling, ...input }: CardOptions['input'] = {}): CardOptions['input'] {
  return { ...(scaling && SCALINGS[scaling]), ...defined(input) };
}

function defined<Fields extends object>(fields?: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields ?? {}).filter(([, value]) => value !== undefined),
  ) as Fields;
}
