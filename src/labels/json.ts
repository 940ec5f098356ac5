import { visit } from 'jsonc-parser';
import * as v from 'valibot';
import { checkLabelLimit, labelError, labelLimits, lineAt, located } from './text.js';

type Path = readonly unknown[];

export const coordinate = /* @__PURE__ */ v.pipe(
  /* @__PURE__ */ v.number(),
  /* @__PURE__ */ v.minValue(-labelLimits.coordinate),
  /* @__PURE__ */ v.maxValue(labelLimits.coordinate),
);
export const count = /* @__PURE__ */ v.pipe(
  /* @__PURE__ */ v.number(),
  /* @__PURE__ */ v.integer(),
  /* @__PURE__ */ v.minValue(0),
);

/** A parsed JSON file that can tell the line of any of its values. */
export interface JsonFile {
  value: unknown;
  /** The whole value, if it fits the schema. */
  check<Schema extends v.GenericSchema>(schema: Schema): v.InferOutput<Schema>;
  /** Runs `read`, and blames what it throws on the value at `path`. */
  at<Value>(path: Path, read: () => Value): Value;
}

/** `firstLine` is where `text` begins in its file. */
export function parseJson(file: string, text: string, firstLine = 1): JsonFile {
  checkLabelLimit(file, nestingOf(text), 'nesting');
  const lineOf = (offset: number): number => firstLine - 1 + lineAt(text, offset);
  const value: unknown = located(
    file,
    () => lineOf(syntaxErrorOffset(text)),
    () => JSON.parse(text),
  );
  return {
    value,
    at: (path, read) => located(file, () => lineOf(offsetOf(text, path)), read),
    check(schema) {
      const result = v.safeParse(schema, value, { abortEarly: true });
      if (result.success) return result.output;
      const path = result.issues[0].path?.map(({ key }) => key) ?? [];
      throw labelError(file, describeIssue(result.issues[0]), lineOf(offsetOf(text, path)));
    },
  };
}

export function describeIssue(issue: v.BaseIssue<unknown>): string {
  const name = v.getDotPath(issue) ?? 'the file';
  return issue.received === 'undefined' ? `${name} is missing` : `${name}: ${issue.message.slice(0, 200)}`;
}

/** The deepest level of brackets, outside quotes. */
export function nestingOf(text: string): number {
  let deepest = 0;
  for (let i = 0, depth = 0, isQuoted = false; i < text.length; i++) {
    const character = text[i];
    if (character === '"') isQuoted = !isQuoted;
    else if (isQuoted) i += Number(character === '\\');
    else if (character === '[' || character === '{') deepest = Math.max(deepest, ++depth);
    else if (character === ']' || character === '}') depth--;
  }
  return deepest;
}

/** Stops at the first error: past it, brackets no longer pair off, and the limit on nesting would not hold. */
function syntaxErrorOffset(text: string): number {
  let found = 0;
  const onError = (_: unknown, offset: number): never => {
    found = offset;
    throw new SyntaxError();
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // `found` is set.
  }
  return found;
}

/** Where the value at `path` begins or, if it is missing, the nearest one that holds it. */
function offsetOf(text: string, path: Path): number {
  let found = 0;
  const onValue = (
    offset: number,
    _size: number,
    _line: number,
    _column: number,
    at: () => Path,
  ): boolean => {
    const isOnPath = at().every((key, depth) => key === path[depth]);
    if (isOnPath) found = offset;
    return isOnPath;
  };
  visit(text, {
    onObjectBegin: onValue,
    onArrayBegin: onValue,
    // The visitor resumes after a skipped value only if it has these.
    onObjectEnd: () => {},
    onArrayEnd: () => {},
    onLiteralValue: (_, ...place) => void onValue(...place),
  });
  return found;
}
