import { checkLimit } from '../../core/limits.js';
import type { Point } from '../../core/types.js';
import type { Runs } from '../runs.js';

export const MAX_LINKS = 4;

/** A skeleton's pixels, numbered in reading order, and the links between them. */
export class PixelGraph {
  readonly xs: Int32Array;
  readonly ys: Int32Array;
  /** Row `y` has the pixels from `rows[y]` up to `rows[y + 1]`. */
  readonly rows: Int32Array;
  /** How many links each pixel has; -1 once it is removed. */
  readonly degrees: Int8Array;
  private readonly links: Int32Array;

  constructor({ bounds, rows, height }: Runs) {
    let count = 0;
    for (let side = 0; side < bounds.length; side += 2) count += bounds[side + 1] - bounds[side];
    checkLimit('skeleton', count, 'regions');
    this.xs = new Int32Array(count);
    this.ys = new Int32Array(count);
    this.rows = new Int32Array(height + 1);
    this.degrees = new Int8Array(count);
    this.links = new Int32Array(MAX_LINKS * count);
    for (let y = 0, pixel = 0; y < height; y++) {
      for (let run = rows[y]; run < rows[y + 1]; run++) {
        for (let x = bounds[2 * run]; x < bounds[2 * run + 1]; x++, pixel++) {
          this.xs[pixel] = x;
          this.ys[pixel] = y;
        }
      }
      this.rows[y + 1] = pixel;
      this.linkRow(y);
    }
  }

  point(pixel: number): Point {
    return { x: this.xs[pixel], y: this.ys[pixel] };
  }

  distance(a: number, b: number): number {
    const dx = this.xs[a] - this.xs[b];
    const dy = this.ys[a] - this.ys[b];
    return Math.sqrt(dx * dx + dy * dy);
  }

  neighbor(pixel: number, slot: number): number {
    return this.links[MAX_LINKS * pixel + slot];
  }

  /** The neighbour of a pixel with two links that is not `previous`. */
  after(previous: number, pixel: number): number {
    return this.neighbor(pixel, 0) + this.neighbor(pixel, 1) - previous;
  }

  link(a: number, b: number): void {
    this.links[MAX_LINKS * a + this.degrees[a]++] = b;
    this.links[MAX_LINKS * b + this.degrees[b]++] = a;
  }

  remove(pixel: number): void {
    for (let slot = 0; slot < this.degrees[pixel]; slot++) {
      const other = this.neighbor(pixel, slot);
      const last = this.neighbor(other, --this.degrees[other]);
      this.links[this.links.indexOf(pixel, MAX_LINKS * other)] = last;
    }
    this.degrees[pixel] = -1;
  }

  /** Leaves out the links that would close a triangle or a square, so that every cycle runs round a hole. */
  private linkRow(y: number): void {
    const { xs, rows } = this;
    const start = rows[y];
    const end = rows[y + 1];
    for (let pixel = start, above = rows[Math.max(y - 1, 0)]; pixel < end; pixel++) {
      const x = xs[pixel];
      while (above < start && xs[above] < x - 1) above++;
      let next = above;
      const northWest = next < start && xs[next] === x - 1 ? next++ : -1;
      const north = next < start && xs[next] === x ? next++ : -1;
      const northEast = next < start && xs[next] === x + 1 ? next : -1;
      const hasWest = pixel > start && xs[pixel - 1] === x - 1;
      const hasEast = pixel + 1 < end && xs[pixel + 1] === x + 1;
      if (hasWest && (north < 0 || northWest < 0)) this.link(pixel, pixel - 1);
      if (north >= 0) this.link(pixel, north);
      if (north < 0 && northWest >= 0 && !hasWest) this.link(pixel, northWest);
      if (north < 0 && northEast >= 0 && !hasEast) this.link(pixel, northEast);
    }
  }
}
