import type { TensorData } from '../../core/types.js';
import { softmaxAt } from '../../postprocess/activations.js';
import type { ModelCard, ScoreFormat } from '../cards/card.js';
import { invalidModel } from '../errors.js';
import type { Session } from '../sessions/session.js';

/** How far outside 0 to 1 a probability may come out, through float16 or a fast sigmoid. */
const ROUNDING = 1e-3;

/** The format that the card states, or else what the values are. Refuses values that are not finite. */
export function tellScoreFormat(
  session: Session,
  { output }: ModelCard,
  values: Float32Array,
  channels: number,
  type: TensorData['type'],
): ScoreFormat {
  if (!areFinite(values)) throw invalidModel(session, 'its output holds NaN or infinity');
  if (output.format) return output.format as ScoreFormat;
  if (channels === 1 && !type.startsWith('float')) return 'labels';
  if (values.every((value) => value > -ROUNDING && value < 1 + ROUNDING)) return 'probabilities';
  return channels === 1 && values.every((value) => value >= 0 && value % 1 === 0) ? 'labels' : 'logits';
}

/** The background's score that goes with the only score of a one-channel model. */
export function backgroundScore(format: ScoreFormat): (foreground: number) => number {
  return format === 'logits' ? () => 0 : (foreground) => 1 - foreground;
}

export function probabilityOf(format: ScoreFormat, scores: ArrayLike<number>, classId: number): number {
  return format === 'logits' ? softmaxAt(scores, classId) : Math.min(Math.max(scores[classId], 0), 1);
}

/** Checks the number of classes in an output against the card's names. */
export function checkClassCount(session: Session, { classes }: ModelCard, count: number): void {
  if (classes && classes.length !== count) {
    throw invalidModel(session, `its output has ${count} classes, and its card names ${classes.length}`);
  }
}

/** Checks an id that a model gave as a label. */
export function checkLabel(
  session: Session,
  { classes }: ModelCard,
  label: number,
  limit = Infinity,
): number {
  const count = Math.min(classes?.length ?? Infinity, limit);
  if (Number.isInteger(label) && label >= 0 && label < count) return label;
  throw invalidModel(session, `expected class ids from 0 to ${count - 1} in its output, got ${label}`);
}

/** Adding 1 to an exponent of all ones, which only NaN and infinity have, carries into the sign. */
function areFinite(values: Float32Array): boolean {
  const words = new Int32Array(values.buffer, values.byteOffset, values.length);
  let carries = 0;
  let i = 0;
  for (const end = words.length - 3; i < end; i += 4) {
    carries |= carry(words[i]) | carry(words[i + 1]) | carry(words[i + 2]) | carry(words[i + 3]);
  }
  for (; i < words.length; i++) carries |= carry(words[i]);
  return carries >= 0;
}

const carry = (word: number): number => ((word & 0x7f800000) + 0x800000) | 0;
