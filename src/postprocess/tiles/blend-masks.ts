import { invalidArgument } from '../../core/errors.js';
import { byteGrid, toNdArray } from '../../core/grid.js';
import type { Box, Mask, MaskInput, Point, Size } from '../../core/types.js';
import { boxSize } from '../../geometry/box.js';

/** What a segmenter made of one part of a photo, or of all of it. */
export interface TileMask {
  /** In the photo's pixels, with integer edges. */
  region: Box;
  mask: MaskInput;
  confidenceAt?: (point: Point) => number;
}

interface Layer extends Box, Size, Pick<TileMask, 'confidenceAt'> {
  data: Uint8Array;
}

/** The vote of the pass over the whole photo, beside a tile's 1. It sees less detail, so it wins only when far surer. */
const WHOLE_WEIGHT = 0.25;
/** A tile's vote grows from nothing at a seam to 1 over this share of its side. */
const RAMP = 0.2;
const SUREST = 1 - 1e-6;

/**
 * One class map from overlapping ones. Where they disagree, each votes with the log-odds of its class, less so near
 * its seams; for two classes that equals blending the logits.
 */
export function blendTileMasks(
  tiles: readonly TileMask[],
  photo: Size,
): { mask: Mask; confidenceAt: (point: Point) => number } {
  const { width, height } = photo;
  const layers = tiles.map(toLayer);
  const data = new Uint8Array(width * height);
  for (let y = 0; y < height; y++) {
    const row = data.subarray(y * width, (y + 1) * width);
    const crossed = layers.filter(({ y1, y2 }) => y >= y1 && y < y2);
    const lines = crossed.map((layer) =>
      layer.data.subarray((y - layer.y1) * layer.width).subarray(0, layer.width),
    );
    crossed.forEach(({ x1 }, i) => row.set(lines[i], x1));
    const disputed = new Set<number>();
    crossed.forEach(({ x1 }, i) => findDifferences(lines[i], row, x1, disputed));
    for (const x of disputed) row[x] = vote(crossed, x, y, photo).classId;
  }
  const nearest = (value: number, length: number) => Math.min(Math.max(Math.round(value), 0), length - 1);
  return {
    mask: toNdArray({ data, width, height }),
    confidenceAt: ({ x, y }) => vote(layers, nearest(x, width), nearest(y, height), photo).confidence,
  };
}

function toLayer({ region, mask, confidenceAt }: TileMask): Layer {
  const grid = byteGrid('mask', mask);
  const { width, height } = boxSize(region);
  if (grid.width !== width || grid.height !== height) {
    throw invalidArgument('mask', `the size of its crop, [${height}, ${width}]`, mask);
  }
  return { ...region, ...grid, confidenceAt };
}

function findDifferences(line: Uint8Array, row: Uint8Array, start: number, found: Set<number>): void {
  for (let x = 0; x < line.length; x++) if (line[x] !== row[start + x]) found.add(start + x);
}

/** The winning class at a pixel, and the mean confidence of its voters, scaled by their share of all weight. */
function vote(
  layers: readonly Layer[],
  x: number,
  y: number,
  photo: Size,
): { classId: number; confidence: number } {
  const evidence: number[] = [];
  const support: number[] = [];
  let total = 0;
  let best = -1;
  for (const layer of layers) {
    if (x < layer.x1 || x >= layer.x2 || y < layer.y1 || y >= layer.y2) continue;
    const classId = layer.data[(y - layer.y1) * layer.width + x - layer.x1];
    const weight = weightAt(layer, x, y, photo);
    const confidence = Math.min(layer.confidenceAt?.({ x: x - layer.x1, y: y - layer.y1 }) ?? 1, SUREST);
    // With more than two classes the winner may be under one half, yet it still counts for something.
    const odds = Math.max(confidence / (1 - confidence), 1 + confidence / 100);
    evidence[classId] = (evidence[classId] ?? 0) + weight * Math.log(odds);
    support[classId] = (support[classId] ?? 0) + weight * confidence;
    total += weight;
    if (best < 0 || evidence[classId] > evidence[best]) best = classId;
  }
  return { classId: best, confidence: support[best] / total };
}

function weightAt({ x1, y1, x2, y2, width, height }: Layer, x: number, y: number, photo: Size): number {
  if (width === photo.width && height === photo.height) return WHOLE_WEIGHT;
  const ramp = (at: number, from: number, to: number, length: number) => {
    const toSeam = Math.min(from > 0 ? at + 0.5 - from : Infinity, to < length ? to - at - 0.5 : Infinity);
    return Math.min(toSeam / (RAMP * (to - from)), 1);
  };
  return ramp(x, x1, x2, photo.width) * ramp(y, y1, y2, photo.height);
}
