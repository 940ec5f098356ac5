import { ellipseDistance, type Ellipse, type Frame } from 'orchard-vision';

const ellipse = (x: number, y: number, semiMajor: number, semiMinor: number, angle: number): Ellipse => ({
  center: { x, y },
  semiMajor,
  semiMinor,
  angle,
});

/** One lies free, two touch, one is under a leaf and one is cut by the frame. */
export const FRUIT = [
  ellipse(60, 60, 45, 30, 0.5),
  ellipse(180, 55, 40, 32, 1.6),
  ellipse(240, 65, 38, 30, 1.4),
  ellipse(110, 160, 50, 34, 2.8),
  ellipse(300, 165, 42, 30, 0.3),
];
const LEAF = ellipse(150, 180, 45, 20, 1.9);

/** The fruit on a grey belt, in light that fades to the right. */
export function drawTray(): Frame {
  const [width, height] = [320, 220];
  const data = new Uint8ClampedArray(3 * width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const covers = (shape: Ellipse): boolean => ellipseDistance(shape, { x, y }) <= 0;
      const color = covers(LEAF) ? [70, 150, 60] : FRUIT.some(covers) ? [225, 45, 85] : [190, 190, 180];
      data.set(
        color.map((level) => level * (1 - (0.5 * x) / width)),
        3 * (y * width + x),
      );
    }
  }
  return { data, width, height };
}
