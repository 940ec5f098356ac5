import { invalidArgument, messageOf, OrchardError } from '../core/errors.js';
import { isBytes } from '../core/grid.js';
import type { LabelText } from './types.js';

/** The most that one label file may hold. More is refused before it is parsed. */
export const labelLimits = {
  /** COCO's largest file has 470 million. */
  bytes: 500_000_000,
  /** Levels of brackets or tags. */
  nesting: 64,
  /** How far from the origin a coordinate may lie, in pixels. */
  coordinate: 10_000_000,
} as const;

export const UNNAMED = 'labels';

export function checkLabelLimit(file: string, count: number, limit: 'bytes' | 'nesting'): void {
  if (count <= labelLimits[limit]) return;
  const unit = limit === 'bytes' ? 'bytes' : 'levels of nesting';
  throw new OrchardError(
    'LIMIT_EXCEEDED',
    `${file}: expected at most ${labelLimits[limit]} ${unit}, got ${count}`,
  );
}

export function labelError(file: string, problem: string, line?: number): OrchardError {
  return new OrchardError(
    'INVALID_LABELS',
    `${file}${line ? `:${line}` : ''}: ${problem.replace(/\s+/g, ' ')}`,
  );
}

/** Runs `read`, and puts the file and line before the message of whatever it throws. */
export function located<Value>(file: string, line: () => number | undefined, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    const error = labelError(file, messageOf(cause), line());
    const isLimit = cause instanceof OrchardError && cause.code === 'LIMIT_EXCEEDED';
    throw isLimit ? new OrchardError(cause.code, error.message) : error;
  }
}

/** A file's text, without its byte-order mark. */
export function decodeText(file: string, content: LabelText): string {
  if (typeof content !== 'string' && !isBytes(content)) throw invalidArgument(file, 'text or bytes', content);
  checkLabelLimit(file, content.length, 'bytes');
  if (typeof content === 'string') return content.replace(/^\uFEFF/, '');
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(content);
  } catch {
    throw labelError(file, 'the text is not UTF-8; save it with that encoding');
  }
}

/** The lines that hold something, trimmed, with their numbers. */
export function filledLines(text: string): { text: string; line: number }[] {
  return text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ text: line.trim(), line: index + 1 }))
    .filter(({ text }) => text !== '');
}

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function round(value: number, decimals = 3): number {
  return Number(value.toFixed(decimals));
}
