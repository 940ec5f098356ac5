import { OrchardError } from './errors.js';

/** The most that one call takes. Larger input is refused before memory is allocated. */
export const limits = {
  /** Pixels in an image or mask: 16,384 × 16,384. */
  pixels: 268_435_456,
  /** Points in a list. */
  points: 50_000_000,
  /** Detections in a list. */
  detections: 2_000_000,
  /** Components or contours in a mask. */
  regions: 5_000_000,
} as const;

export function checkLimit(name: string, count: number, limit: keyof typeof limits): void {
  if (count > limits[limit]) {
    throw new OrchardError(
      'LIMIT_EXCEEDED',
      `${name}: expected at most ${limits[limit]} ${limit}, got ${count}`,
    );
  }
}
