import type { Point } from '../../core/types.js';
import { add, dot, lerp, scale, subtract } from '../../geometry/vector.js';
import { sizeOf, type Spot } from './spots.js';
import type { Track } from './types.js';

/** The lead in votes that settles which end is which. With one sighting in ten reversed, 1 fruit in 730 settles wrongly. */
const SETTLING_LEAD = 3;
const GAIN = 0.35;

/** A fruit's head and root, smoothed as offsets from its middle so that they do not lag a moving camera. */
export class Ends {
  private offsets?: { head: Point; root: Point };
  private agreeing = 0;
  private reversed = 0;
  isSettled = false;

  /** Returns whether this sighting has the ends the other way round. */
  observe(head: Point, root: Point, spot: Spot): boolean {
    const [first, second] = [head, root].map((end) => scale(subtract(end, spot), 1 / sizeOf(spot)));
    let known = this.offsets ?? { head: first, root: second };
    let isReversed = dot(subtract(first, second), subtract(known.head, known.root)) < 0;
    if (isReversed && !this.isSettled && this.reversed === this.agreeing) {
      known = { head: known.root, root: known.head };
      isReversed = false;
    }
    this[isReversed ? 'reversed' : 'agreeing']++;
    this.isSettled ||= this.agreeing - this.reversed >= SETTLING_LEAD;
    this.offsets = {
      head: lerp(known.head, isReversed ? second : first, GAIN),
      root: lerp(known.root, isReversed ? first : second, GAIN),
    };
    return isReversed;
  }

  at(spot: Spot): Pick<Track, 'head' | 'root' | 'endsAgreement'> {
    if (!this.offsets || !this.isSettled) return {};
    return {
      head: add(spot, scale(this.offsets.head, sizeOf(spot))),
      root: add(spot, scale(this.offsets.root, sizeOf(spot))),
      endsAgreement: this.agreeing / (this.agreeing + this.reversed),
    };
  }
}
