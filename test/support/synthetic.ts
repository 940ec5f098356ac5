// Seeded masks for tests, benchmarks and figures.
import ndarray from 'ndarray';
import { seededRandom } from '../../src/core/random.js';
import type { Mask, Point, Size } from '../../src/core/types.js';

export function maskOf(width: number, height: number, valueAt: (x: number, y: number) => unknown): Mask {
  const data = new Uint8Array(width * height);
  for (let y = 0, at = 0; y < height; y++) for (let x = 0; x < width; x++) data[at++] = Number(valueAt(x, y));
  return ndarray(data, [height, width]);
}

export function blank({ width, height }: Size): Mask {
  return ndarray(new Uint8Array(width * height), [height, width]);
}

/** Sets the pixels of an ellipse, or of a disc if `b` is left out. */
export function paintEllipse(mask: Mask, center: Point, a: number, b = a, angle = 0, value = 1): Mask {
  const [height, width] = mask.shape;
  const [cos, sin, reach] = [Math.cos(angle), Math.sin(angle), Math.max(a, b)];
  for (let y = Math.max(Math.ceil(center.y - reach), 0); y <= center.y + reach && y < height; y++) {
    for (let x = Math.max(Math.ceil(center.x - reach), 0); x <= center.x + reach && x < width; x++) {
      const along = ((x - center.x) * cos + (y - center.y) * sin) / a;
      const across = ((y - center.y) * cos - (x - center.x) * sin) / b;
      if (along * along + across * across <= 1) mask.data[y * width + x] = value;
    }
  }
  return mask;
}

/** Sets the pixels of a round-ended stroke through x0, y0, x1, y1, … */
export function paintStroke(mask: Mask, path: number[], width: number, value = 1): Mask {
  for (let i = 2; i < path.length; i += 2) {
    const [x, y, dx, dy] = [path[i - 2], path[i - 1], path[i] - path[i - 2], path[i + 1] - path[i - 1]];
    const steps = Math.ceil(Math.hypot(dx, dy) / Math.max(width / 8, 0.5)) || 1;
    for (let step = 0; step <= steps; step++) {
      const center = { x: x + (dx * step) / steps, y: y + (dy * step) / steps };
      paintEllipse(mask, center, width / 2, width / 2, 0, value);
    }
  }
  return mask;
}

/** Fruit-like ellipses that cover about a fifth of the frame. Some touch, and some have a hole. */
export function blobs(size: Size, seed: number, radius = Math.min(size.width, size.height) / 12): Mask {
  const random = seededRandom(seed);
  const mask = blank(size);
  for (let count = (size.width * size.height) / (10 * radius ** 2); count > 0; count--) {
    const center = { x: random() * size.width, y: random() * size.height };
    const a = radius * (0.5 + random());
    paintEllipse(mask, center, a, a * (0.6 + 0.4 * random()), random() * Math.PI);
    if (random() < 0.3) paintEllipse(mask, center, a / 5, a / 7, 0, 0);
  }
  return mask;
}

/** Wandering, forking stalks from 3 to 14 px wide, that cover about a tenth of the frame. */
export function branches(size: Size, seed: number): Mask {
  const random = seededRandom(seed);
  const mask = blank(size);
  const grow = (x: number, y: number, angle: number, width: number): void => {
    const path = [x, y];
    for (let step = 3 + 5 * random(); step > 0; step--) {
      angle += 0.6 * (random() - 0.5);
      path.push((x += 10 * Math.cos(angle)), (y += 10 * Math.sin(angle)));
    }
    paintStroke(mask, path, width);
    if (width < 4.5) return;
    grow(x, y, angle + 0.2 + 0.6 * random(), 0.7 * width);
    grow(x, y, angle - 0.2 - 0.6 * random(), 0.7 * width);
  };
  for (let count = (size.width * size.height) / 35_000; count > 0; count--) {
    grow(random() * size.width, random() * size.height, 2 * Math.PI * random(), 8 + 6 * random());
  }
  return mask;
}

/** Each pixel is set by chance, half of them unless `density` says otherwise. */
export function noise({ width, height }: Size, seed: number, density = 0.5): Mask {
  const random = seededRandom(seed);
  return maskOf(width, height, () => random() < density);
}

export function checkerboard({ width, height }: Size): Mask {
  return maskOf(width, height, (x, y) => (x + y) & 1);
}

/** One stalk 4 px wide, wound from the centre to the frame. */
export function spiral({ width, height }: Size): Mask {
  return maskOf(width, height, (x, y) => {
    const [dx, dy] = [x - width / 2, y - height / 2];
    return (Math.sqrt(dx * dx + dy * dy) / 8 + Math.atan2(dy, dx) / (2 * Math.PI) + 1) % 1 < 0.5;
  });
}
