import { expect } from 'vitest';
import { distance } from '../../src/geometry/vector.js';

/** Expects centres and axes to agree within `tolerance` pixels, and angles to move the outline no more than that. */
export function expectEllipse(actual, expected, tolerance) {
  const worst = Math.max(
    distance(actual.center, expected.center),
    Math.abs(actual.semiMajor - expected.semiMajor),
    Math.abs(actual.semiMinor - expected.semiMinor),
    Math.abs(Math.sin(actual.angle - expected.angle)) * (expected.semiMajor - expected.semiMinor),
  );
  expect(worst).toBeLessThan(tolerance);
  expect(actual.semiMajor >= actual.semiMinor && actual.angle >= 0 && actual.angle < Math.PI).toBe(true);
}
