import type { LetterboxTransform } from './letterbox-transform.js';
import type { RowSource } from './rows.js';

/** One channel of a tensor. */
interface Plane {
  /** Where its first value lies. */
  start: number;
  /** The value of each level. */
  table: Float32Array;
  /** The level of the padding. */
  fill: number;
}

/** One image's part of a tensor. */
interface Slot {
  values: Float32Array;
  /** From one pixel's value to the next one's. */
  step: number;
  /** One or three, in the order of a packed pixel's bytes. */
  planes: Plane[];
}

/** The planes' tables, end to end. V8 reads a constant array a third faster than an argument. */
const tables = new Float32Array(3 * 256);

/** Writes rows where the transform puts the content, and padding everywhere else. */
export function writePlanes(source: RowSource, transform: LetterboxTransform, slot: Slot): void {
  const { size, content } = transform;
  const { values, step, planes } = slot;
  planes.forEach(({ table }, byte) => tables.set(table, 256 * byte));
  const [first, second, third] = planes.map(({ start }) => start);
  const row = new Int32Array(content.x2 - content.x1);
  for (let y = content.y1; y < content.y2; y++) {
    source(y - content.y1, row);
    const start = first + (y * size.width + content.x1) * step;
    if (planes.length === 1) writeGrayRow(row, values, start);
    else writeColorRow(row, values, start, step, second - first, third - first);
  }
  for (const { start, table, fill } of planes)
    fillPadding(values.subarray(start), step, table[fill], transform);
}

function writeGrayRow(row: Int32Array, values: Float32Array, start: number): void {
  for (let x = 0; x < row.length; x++) values[start + x] = tables[row[x] & 255];
}

function writeColorRow(
  row: Int32Array,
  values: Float32Array,
  start: number,
  step: number,
  second: number,
  third: number,
): void {
  const put = (pixel: number, at: number): void => {
    values[at] = tables[pixel & 255];
    values[(at + second) | 0] = tables[256 | ((pixel >> 8) & 255)];
    values[(at + third) | 0] = tables[512 | ((pixel >> 16) & 255)];
  };
  let x = 0;
  let at = start | 0;
  for (const end = row.length - 3; x < end; x += 4, at = (at + 4 * step) | 0) {
    put(row[x], at);
    put(row[x + 1], (at + step) | 0);
    put(row[x + 2], (at + 2 * step) | 0);
    put(row[x + 3], (at + 3 * step) | 0);
  }
  for (; x < row.length; x++, at = (at + step) | 0) put(row[x], at);
}

/** Sets one channel, whose values lie `step` apart, wherever the image is not. */
function fillPadding(
  values: Float32Array,
  step: number,
  value: number,
  { size, content }: LetterboxTransform,
): void {
  const fill = (from: number, to: number) => {
    if (step > 1) for (let i = from; i < to; i++) values[i * step] = value;
    else if (from < to) values.fill(value, from, to);
  };
  let done = 0;
  for (let y = content.y1; y < content.y2; y++) {
    fill(done, y * size.width + content.x1);
    done = y * size.width + content.x2;
  }
  fill(done, size.width * size.height);
}
