import assert from 'node:assert/strict';
import type { Point } from 'orchard-vision';

/** A pipeline's result, or its JSON. */
export interface Found {
  fruit?: { center: Point; posture: string; head?: Point; root?: Point }[];
  cuts?: { point: Point }[];
}

const TOLERANCE = 0.5;

/** Checks that two runs found the same fruit or cuts within half a pixel, in any order, and found some. */
export function assertSameFindings(name: string, actual: Found, expected: Found): void {
  const [ours, theirs] = [actual, expected].map(landmarks);
  assert.ok(theirs.length > 0, `${name}: nothing was found, so there is nothing to compare`);
  assert.deepEqual(ours.map(({ role }) => role).sort(), theirs.map(({ role }) => role).sort(), name);
  const gaps = theirs.map(({ role, x, y }) =>
    Math.min(...ours.filter((mark) => mark.role === role).map((mark) => Math.hypot(mark.x - x, mark.y - y))),
  );
  const worst = Math.max(...gaps);
  assert.ok(worst <= TOLERANCE, `${name}: a point is ${worst} px off`);
  console.log(`${name}: ${theirs.length} points agree within ${worst.toPrecision(2)} px`);
}

function landmarks({ fruit = [], cuts = [] }: Found): (Point & { role: string })[] {
  const named = [
    ...fruit.map(({ posture, center, head, root }) => ({ [posture]: center, head, root })),
    ...cuts.map(({ point }) => ({ cut: point })),
  ];
  return named.flatMap((points) =>
    Object.entries(points).flatMap(([role, point]) => (point ? { role, ...point } : [])),
  );
}
