import * as v from 'valibot';
import { isNode, parseDocument, stringify } from 'yaml';
import { checkOptions } from '../../core/checks.js';
import { count, describeIssue, nestingOf } from '../json.js';
import { unnamedClass, unnamedPoint } from '../names.js';
import { checkLabelLimit, decodeText, labelError, lineAt, located, UNNAMED } from '../text.js';
import { OrchardError } from '../../core/errors.js';
import type { LabelText, ParseOptions } from '../types.js';

/** What a YOLO `data.yaml` says. */
export interface YoloConfig {
  /** Class names, by id. Without them, id 0 is called `class_0`. */
  classes?: string[];
  /** For pose labels: the keypoints' names, and whether each has 2 numbers or 3. */
  keypoints?: { names: string[]; values: number };
  /** The folders, or the files that list photos, of each split. */
  splits?: Partial<Record<'train' | 'val' | 'test', string[]>>;
}

const MOST_BYTES = 1_000_000;
const MOST_NAMES = 100_000;

const name = v.pipe(v.string(), v.trim());
const whole = v.pipe(v.string(), v.transform(Number), count, v.maxValue(MOST_NAMES));
const paths = v.optional(
  v.pipe(
    v.union([v.string(), v.array(v.string())]),
    v.transform((value) => [value].flat().filter(Boolean)),
  ),
  [],
);

const configSchema = v.object({
  names: v.optional(
    v.lazy((input) =>
      Array.isArray(input) ? v.array(name) : v.record(v.pipe(v.string(), v.regex(/^\d{1,5}$/)), name),
    ),
  ),
  nc: v.optional(whole),
  kpt_shape: v.optional(v.tuple([whole, v.pipe(whole, v.minValue(2), v.maxValue(3))])),
  kpt_names: v.optional(v.union([v.array(name), v.record(v.string(), v.array(name))]), []),
  train: paths,
  val: paths,
  test: paths,
});

/** Reads a YOLO `data.yaml` of up to 1 MB. Class names stay text: `007` is not 7. */
export function parseYoloConfig(content: LabelText, options: ParseOptions = {}): YoloConfig {
  const { file = UNNAMED } = checkOptions(options);
  const { config, lineOf } = readYaml(file, decodeText(file, content));
  const { names, nc, kpt_shape: shape, kpt_names: pointNames, train, val, test } = config;
  const byId = Object.assign([] as string[], names);
  if (names && nc !== undefined && nc !== byId.length) {
    throw labelError(file, `nc is ${nc}, but there are ${byId.length} names`, lineOf(['nc']));
  }
  const firstNames = Array.isArray(pointNames) ? pointNames : (Object.values(pointNames)[0] ?? []);
  const length = nc ?? byId.length;
  return {
    ...(length > 0 && { classes: Array.from({ length }, (_, id) => byId[id] ?? unnamedClass(id)) }),
    ...(shape && {
      keypoints: {
        names: Array.from({ length: shape[0] }, (_, i) => firstNames[i] ?? unnamedPoint(i)),
        values: shape[1],
      },
    }),
    splits: { train, val, test },
  };
}

/** The text of a `data.yaml`. */
export function formatYoloConfig({ classes = [], keypoints, splits = {} }: YoloConfig): string {
  const folders = Object.entries(splits).map(([split, paths]) => [
    split,
    paths.length === 1 ? paths[0] : paths,
  ]);
  const pose = keypoints && {
    kpt_shape: [keypoints.names.length, keypoints.values],
    kpt_names: new Map(classes.map((_, id) => [id, [...keypoints.names]])),
  };
  // Python's readers follow YAML 1.1, in which a bare `no` is false.
  return stringify(
    { ...Object.fromEntries(folders), nc: classes.length, names: classes, ...pose },
    { compat: 'yaml-1.1' },
  );
}

function readYaml(file: string, source: string) {
  if (source.length > MOST_BYTES) {
    throw new OrchardError(
      'LIMIT_EXCEEDED',
      `${file}: expected at most ${MOST_BYTES} bytes, got ${source.length}`,
    );
  }
  checkLabelLimit(file, nestingOf(source), 'nesting');
  const text = source.replace(/\r\n?/g, '\n');
  const document = parseDocument(text, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' });
  const [error] = document.errors;
  if (error) throw labelError(file, error.message, lineAt(text, error.pos[0]));
  const lineOf = (path: unknown[]): number => {
    const node = document.getIn(path.slice(0, 1), true);
    return lineAt(text, (isNode(node) && node.range?.[0]) || 0);
  };
  const value = located(
    file,
    () => undefined,
    () => document.toJS() ?? {},
  );
  const result = v.safeParse(configSchema, value, { abortEarly: true });
  if (result.success) return { config: result.output, lineOf };
  const [issue] = result.issues;
  throw labelError(file, describeIssue(issue), lineOf(issue.path?.map(({ key }) => key) ?? []));
}
