import { findContours, type Contour, type Mask } from 'orchard-vision';
import { seededRandom } from '../../src/core/random.js';
import { blank, paintEllipse } from '../../test/support/synthetic.js';

/** One tilted fruit with bracts, in a square mask. */
export function fruitMask(side: number, seed: number): Mask {
  const random = seededRandom(seed);
  const center = { x: side / 2, y: side / 2 };
  const [a, b, angle] = [0.42 * side, 0.3 * side, Math.PI * random()];
  const mask = paintEllipse(blank({ width: side, height: side }), center, a, b, angle);
  for (let bract = 0; bract < 9; bract++) {
    const turn = 2 * Math.PI * random();
    const [u, v] = [a * Math.cos(turn), b * Math.sin(turn)];
    const x = center.x + u * Math.cos(angle) - v * Math.sin(angle);
    const y = center.y + u * Math.sin(angle) + v * Math.cos(angle);
    paintEllipse(mask, { x, y }, side / 25, side / 60, angle);
  }
  return mask;
}

/** The border pixels of {@link fruitMask}: about 2.3 for each pixel of its side. */
export function fruitContour(side: number, seed: number): Contour['points'] {
  return findContours(fruitMask(side, seed))[0].points;
}
