/**
 * Finds, among the boxes added so far, those of a box's own group that it overlaps. Boxes are entered in the cells
 * of a hashed grid. The cells have the boxes' root-mean-square size, so an average box covers only a few.
 */
export class NeighborGrid {
  private readonly perWidth: number;
  private readonly perHeight: number;
  /** For each bucket, where its chain starts in `links`; 0 ends a chain. */
  private readonly heads: Int32Array;
  /** Pairs of a box and the next link. */
  private readonly links = [0, 0];
  /** The query that last met each box, plus 1, since a box is in several cells. */
  private readonly seenBy: Int32Array;

  /** `edges` holds x1, y1, x2 and y2 of each box. */
  constructor(
    private readonly edges: Float64Array,
    private readonly groups: Float64Array,
  ) {
    let widths = 0;
    let heights = 0;
    for (let at = 0; at < edges.length; at += 4) {
      widths += (edges[at + 2] - edges[at]) ** 2;
      heights += (edges[at + 3] - edges[at + 1]) ** 2;
    }
    this.perWidth = 1 / (2 * Math.sqrt(widths / groups.length) || 1);
    this.perHeight = 1 / (2 * Math.sqrt(heights / groups.length) || 1);
    this.heads = new Int32Array(2 << (32 - Math.clz32(groups.length)));
    this.seenBy = new Int32Array(groups.length);
  }

  add(box: number): void {
    this.visitCells(box);
  }

  /**
   * Whether `test` holds for any neighbour, given the area that the two share. A box may ask only once.
   */
  some(box: number, test: NeighborTest): boolean {
    return this.visitCells(box, test);
  }

  /** Searches each of a box's cells or, given no test, enters the box in them. */
  private visitCells(box: number, test?: NeighborTest): boolean {
    const { edges, heads, links, perWidth, perHeight } = this;
    const left = Math.floor(edges[4 * box] * perWidth);
    const top = Math.floor(edges[4 * box + 1] * perHeight);
    const columns = Math.floor(edges[4 * box + 2] * perWidth) - left;
    const rows = Math.floor(edges[4 * box + 3] * perHeight) - top;
    const salt = Math.imul(this.groups[box], 0x27d4eb2f);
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
    const { edges, groups, links, seenBy } = this;
    const at = 4 * box;
    for (let link = head; link > 0; link = links[link + 1]) {
      const other = links[link];
      const width = Math.min(edges[at + 2], edges[4 * other + 2]) - Math.max(edges[at], edges[4 * other]);
      if (width <= 0) continue;
      const height =
        Math.min(edges[at + 3], edges[4 * other + 3]) - Math.max(edges[at + 1], edges[4 * other + 1]);
      if (height <= 0 || groups[other] !== groups[box] || seenBy[other] === box + 1) continue;
      seenBy[other] = box + 1;
      if (test(box, other, width * height)) return true;
    }
    return false;
  }
}

/** Is given the indices of a box and its neighbour, and the area that they share. */
export type NeighborTest = (box: number, neighbor: number, shared: number) => boolean;
