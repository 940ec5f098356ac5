import type { Grid } from '../core/grid.js';
import type { Box, Point, Size } from '../core/types.js';
import { centerToEdge, edgeToCenter } from '../geometry/half-pixel.js';
import type { LetterboxTransform } from '../image/letterbox-transform.js';

/** One dense plane of logits or probabilities per class. */
export interface ScoreMap extends Grid<Float32Array> {
  classes: number;
}

/** How one axis of the output samples the map. Cell `i` lies between the map's values `i` and `i + 1`. */
interface Axis {
  /** The first output pixel of each cell, and the output's length last. */
  starts: Int32Array;
  /** How far into its cell each output pixel lies, from 0 to 1. */
  weights: Float32Array;
}

const MIXED = -1;

/** Puts a background plane in front of a map's only plane. */
export function twoClassMap(map: Grid<Float32Array>, background: (foreground: number) => number): ScoreMap {
  const cells = map.width * map.height;
  const data = new Float32Array(2 * cells);
  for (let i = 0; i < cells; i++) data[i] = background(map.data[i]);
  data.set(map.data, cells);
  return { data, classes: 2, width: map.width, height: map.height };
}

/** Where a box of the photo, or all of it, lies in a map that covers the model's whole input. */
export function regionInMap(map: Size, { source, size, content }: LetterboxTransform, box?: Box): Box {
  const { x1, y1, x2, y2 } = box ?? { x1: 0, y1: 0, x2: source.width, y2: source.height };
  const toX = (x: number) => (lerp(content.x1, content.x2, x / source.width) * map.width) / size.width;
  const toY = (y: number) => (lerp(content.y1, content.y2, y / source.height) * map.height) / size.height;
  return { x1: toX(x1), y1: toY(y1), x2: toX(x2), y2: toY(y2) };
}

/** Every class's score at a point of an image of `size` that covers `region` of the map. */
export function scoresAt(map: ScoreMap, size: Size, region: Box, point: Point): number[] {
  const { data, width, height, classes } = map;
  const x = samplePosition(point.x, size.width, region.x1, region.x2, width);
  const y = samplePosition(point.y, size.height, region.y1, region.y2, height);
  const column = Math.floor(x);
  const row = Math.floor(y);
  const right = column + 1 < width ? 1 : 0;
  const down = row + 1 < height ? width : 0;
  const scores = [];
  for (let c = 0, at = row * width + column; c < classes; c++, at += width * height) {
    const left = lerp(data[at], data[at + down], y - row);
    scores.push(lerp(left, lerp(data[at + right], data[at + right + down], y - row), x - column));
  }
  return scores;
}

/**
 * The argmax of `region` of the map, resized bilinearly to `size`. A class that wins at a cell's four corners
 * wins all over it, so only the cells on a border are interpolated, and the rest are filled in runs.
 */
export function upsampleArgmax(map: ScoreMap, size: Size, region: Box): Grid {
  const { data, width, height, classes } = map;
  const cells = width * height;
  const mask = new Uint8Array(size.width * size.height);
  const winners = cellWinners(map);
  const view = new DataView(winners.buffer);
  const { starts, weights } = sampleAxis(size.width, region.x1, region.x2, width);
  const rows = sampleAxis(size.height, region.y1, region.y2, height);
  const lefts = new Float64Array(classes);
  const slopes = new Float64Array(classes);

  for (let row = 0; row < height; row++) {
    const top = rows.starts[row];
    const bottom = rows.starts[row + 1];
    if (top === bottom) continue;
    const down = row + 1 < height ? width : 0;
    for (let column = 0; column < width;) {
      const at = row * width + column;
      const right = column + 1 < width ? 1 : 0;
      const first = starts[column++];
      const winner = winners[at];
      const agreed = winners[at + down] === winner && winners[at + right] === winner;
      const classId = agreed && winners[at + down + right] === winner ? winner : MIXED;

      if (classId !== MIXED) {
        const line = row * width + 1;
        column = endOfRun(view, line + column, line + width - 1, down, classId) - line;
        if (classId === 0) continue;
        for (let y = top; y < bottom; y++) {
          mask.fill(classId, y * size.width + first, y * size.width + starts[column]);
        }
        continue;
      }

      const end = starts[column];
      for (let y = top; y < bottom && first < end; y++) {
        const weight = rows.weights[y];
        for (let c = 0, i = at; c < classes; c++, i += cells) {
          lefts[c] = lerp(data[i], data[i + down], weight);
          slopes[c] = lerp(data[i + right], data[i + right + down], weight) - lefts[c];
        }
        for (let x = first; x < end; x++) {
          let best = 0;
          let bestScore = lefts[0] + slopes[0] * weights[x];
          for (let c = 1; c < classes; c++) {
            const score = lefts[c] + slopes[c] * weights[x];
            if (score > bestScore) {
              best = c;
              bestScore = score;
            }
          }
          mask[y * size.width + x] = best;
        }
      }
    }
  }
  return { data: mask, width: size.width, height: size.height };
}

/** The first place before `end` where a winner, or the one `down` from it, is not `classId`. */
function endOfRun(winners: DataView, at: number, end: number, down: number, classId: number): number {
  const four = Math.imul(classId, 0x01010101);
  while (at + 4 <= end && winners.getInt32(at, true) === four && winners.getInt32(at + down, true) === four)
    at += 4;
  while (at < end && winners.getUint8(at) === classId && winners.getUint8(at + down) === classId) at++;
  return at;
}

function cellWinners({ data, width, height, classes }: ScoreMap): Uint8Array {
  const cells = width * height;
  const winners = new Uint8Array(cells);
  // Three classes in one pass, which is all that most maps have. With two, the second stands in for the third.
  const third = Math.min(classes - 1, 2) * cells;
  for (let i = 0, second = Math.min(cells, third); i < cells; i++) {
    const a = data[i];
    const b = data[(i + second) | 0];
    const c = data[(i + third) | 0];
    if (b > a || c > a) winners[i] = c > b ? 2 : 1;
  }
  for (let c = 3; c < classes; c++) {
    const plane = data.subarray(c * cells, (c + 1) * cells);
    for (let i = 0; i < plane.length; i++) {
      if (plane[i] > data[(Math.imul(winners[i], cells) + i) | 0]) winners[i] = c;
    }
  }
  return winners;
}

function sampleAxis(length: number, from: number, to: number, cells: number): Axis {
  const starts = new Int32Array(cells + 1);
  const weights = new Float32Array(length);
  let cell = 0;
  for (let pixel = 0; pixel < length; pixel++) {
    const position = samplePosition(pixel, length, from, to, cells);
    while (cell + 1 <= position) starts[++cell] = pixel;
    weights[pixel] = position - cell;
  }
  return { starts: starts.fill(length, cell + 1), weights };
}

function samplePosition(pixel: number, length: number, from: number, to: number, cells: number): number {
  const position = edgeToCenter(from + (centerToEdge(pixel) * (to - from)) / length);
  return Math.min(Math.max(position, 0), cells - 1);
}

function lerp(from: number, to: number, weight: number): number {
  return from + (to - from) * weight;
}
