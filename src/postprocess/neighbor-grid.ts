import type { Box } from '../core/types.js';

/** Is given the indices of a box and its neighbour, and the area that they share. */
export type NeighborTest = (box: number, neighbor: number, shared: number) => boolean;

/** A box is x1, y1, x2, y2, its group, and the query that last met it. Side by side they cost one cache miss. */
const FIELDS = 6;

/**
 * Finds, among the boxes added so far, those of a box's own group that it overlaps. Boxes are entered in the cells of a
 * hashed grid. The cells have twice the boxes' root-mean-square size, so an average box covers only a few.
 */
export class NeighborGrid {
  private readonly boxes: Float64Array;
  private readonly perWidth: number;
  private readonly perHeight: number;
  /** For each bucket, where its chain starts in `links`; 0 ends a chain. */
  private readonly heads: Int32Array;
  /** Pairs of a box and the next link. */
  private readonly links = [0, 0];

  /** `groupOf` is asked about each box after `boxOf`. */
  constructor(count: number, boxOf: (index: number) => Box, groupOf: (index: number) => number) {
    const boxes = (this.boxes = new Float64Array(FIELDS * count));
    let widths = 0;
    let heights = 0;
    for (let index = 0, at = 0; index < count; index++, at += FIELDS) {
      const { x1, y1, x2, y2 } = boxOf(index);
      boxes[at] = x1;
      boxes[at + 1] = y1;
      boxes[at + 2] = x2;
      boxes[at + 3] = y2;
      boxes[at + 4] = groupOf(index);
      widths += (x2 - x1) * (x2 - x1);
      heights += (y2 - y1) * (y2 - y1);
    }
    this.perWidth = 1 / (2 * Math.sqrt(widths / count) || 1);
    this.perHeight = 1 / (2 * Math.sqrt(heights / count) || 1);
    this.heads = new Int32Array(1 << (32 - Math.clz32(count)));
  }

  area(box: number): number {
    const { boxes } = this;
    const at = FIELDS * box;
    return (boxes[at + 2] - boxes[at]) * (boxes[at + 3] - boxes[at + 1]);
  }

  add(box: number): void {
    this.visitCells(box, 0);
  }

  /**
   * Whether `test` holds for any neighbour. A box may ask only once. Neighbours that cover no more than `share` of its
   * area may be passed over.
   */
  some(box: number, test: NeighborTest, share = 0): boolean {
    // One that covers more reaches that far in from every side, and from a half on it holds the centre.
    return this.visitCells(box, Math.min(share, 0.499), test);
  }

  /** Searches each of a box's cells or, given no test, enters the box in them. */
  private visitCells(box: number, inset: number, test?: NeighborTest): boolean {
    const { boxes, heads, links, perWidth, perHeight } = this;
    const at = FIELDS * box;
    const insetX = inset * (boxes[at + 2] - boxes[at]);
    const insetY = inset * (boxes[at + 3] - boxes[at + 1]);
    const left = Math.floor((boxes[at] + insetX) * perWidth);
    const top = Math.floor((boxes[at + 1] + insetY) * perHeight);
    const columns = Math.floor((boxes[at + 2] - insetX) * perWidth) - left;
    const rows = Math.floor((boxes[at + 3] - insetY) * perHeight) - top;
    const salt = Math.imul(boxes[at + 4], 0x27d4eb2f);
    for (let row = 0; row <= rows; row++) {
      for (let column = 0; column <= columns; column++) {
        const hash = Math.imul(left + column, 0x9e3779b1) + Math.imul(top + row, 0x85ebca6b) + salt;
        const bucket = (hash ^ (hash >>> 15)) & (heads.length - 1);
        if (!test) heads[bucket] = links.push(box, heads[bucket]) - 2;
        else if (this.searchChain(heads[bucket], box, test)) return true;
      }
    }
    return false;
  }

  private searchChain(head: number, box: number, test: NeighborTest): boolean {
    const { boxes, links } = this;
    const at = FIELDS * box;
    for (let link = head; link > 0; link = links[link + 1]) {
      const other = FIELDS * links[link];
      const width = commonLength(boxes[at], boxes[at + 2], boxes[other], boxes[other + 2]);
      const height = commonLength(boxes[at + 1], boxes[at + 3], boxes[other + 1], boxes[other + 3]);
      if (width <= 0 || height <= 0) continue;
      if (boxes[other + 4] !== boxes[at + 4] || boxes[other + 5] === box + 1) continue;
      boxes[other + 5] = box + 1;
      if (test(box, links[link], width * height)) return true;
    }
    return false;
  }
}

function commonLength(startA: number, endA: number, startB: number, endB: number): number {
  return Math.min(endA, endB) - Math.max(startA, startB);
}
