import type { Ellipse } from '../core/types.js';
import { formOfEllipse } from './quadratic-form.js';

/** An ellipse as level chords. They run from `top` to `bottom`. */
export class Chords {
  readonly top: number;
  readonly bottom: number;
  private readonly x: number;
  private readonly y: number;
  private readonly slant: number;
  private readonly halfWidth: number;
  private readonly perHalfHeight: number;

  constructor(ellipse: Ellipse) {
    const { a, b } = formOfEllipse(ellipse);
    const halfHeight = Math.sqrt(a) * ellipse.semiMajor * ellipse.semiMinor;
    this.x = ellipse.center.x;
    this.y = ellipse.center.y;
    this.top = this.y - halfHeight;
    this.bottom = this.y + halfHeight;
    this.slant = -b / (2 * a);
    this.halfWidth = 1 / Math.sqrt(a);
    this.perHalfHeight = 1 / halfHeight;
  }

  middleAt(y: number): number {
    return this.x + this.slant * (y - this.y);
  }

  /** Half the chord's length. */
  reachAt(y: number): number {
    const height = (y - this.y) * this.perHalfHeight;
    return this.halfWidth * Math.sqrt(Math.max(0, 1 - height * height));
  }
}
