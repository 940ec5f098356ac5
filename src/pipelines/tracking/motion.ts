import type { Point } from '../../core/types.js';
import { add, dot, scale } from '../../geometry/vector.js';
import { displacement, moveSpot, shapeChange, sizeOf, wholeSpot, type Spot } from './spots.js';

/** The travel, in the object's size, that counts as much as the assumption of no parallax. */
const PARALLAX_PRIOR = 0.1;
const PARALLAX_MEMORY = 0.99;
const DRIFT_GAIN = 0.1;
const DRIFT_DECAY = 0.8;
const STILL = { x: 0, y: 0 };

/** Predicts where one object is from how the whole picture moves. */
export class Motion {
  /** Its speed as a multiple of the picture's: above 1 for near fruit, below for far ones. */
  private parallax = 1;
  private evidence = 0;
  /** The picture's motion since the last sighting. */
  travel: Point = STILL;
  /** What parallax does not explain, in pixels a frame, such as wind or the spread of a picture driven into. */
  private drift: Point = STILL;

  /** @param spot - Its whole extent, hidden parts included. */
  constructor(public spot: Spot) {}

  advance(picture: Point, elapsed: number): void {
    this.travel = add(this.travel, picture);
    this.spot = moveSpot(this.spot, add(scale(picture, this.parallax), scale(this.drift, elapsed)));
  }

  coast(): void {
    this.drift = scale(this.drift, DRIFT_DECAY);
  }

  correct(seen: Spot, frames: number): void {
    const surprise = displacement(this.spot, seen);
    // A partly hidden object says less of its motion.
    const trust = 1 / (1 + (shapeChange(this.spot, seen) / 0.15) ** 2);
    this.evidence = PARALLAX_MEMORY * this.evidence + trust * dot(this.travel, this.travel);
    const change =
      (trust * dot(surprise, this.travel)) / (this.evidence + (PARALLAX_PRIOR * sizeOf(seen)) ** 2);
    this.parallax += change;
    this.drift = add(
      this.drift,
      scale(add(surprise, scale(this.travel, -change)), (trust * DRIFT_GAIN) / frames),
    );
    this.spot = wholeSpot(this.spot, seen);
    this.travel = STILL;
  }
}
