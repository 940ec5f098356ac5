// Outlines for the pictures of geometry, ellipses and NMS.
import type { Box, Ellipse, PointsInput } from '../../src/core/types.js';
import { flatPoints } from '../../src/core/points.js';
import { boxCenter, boxSize, rotatedBoxCorners } from '../../src/geometry/index.js';
import { COLORS, INK, line } from './figure.js';

export function boxLine(box: Box, color = COLORS[0]): string {
  return line(rotatedBoxCorners({ center: boxCenter(box), ...boxSize(box), angle: 0 }), color, true);
}

export function ellipseLine({ center, semiMajor, semiMinor, angle }: Ellipse, color = COLORS[0]): string {
  const [x, y, a, b, turn] = [center.x, center.y, semiMajor, semiMinor, (180 * angle) / Math.PI].map(
    (value) => value.toFixed(1),
  );
  return `<ellipse rx="${a}" ry="${b}" transform="translate(${x} ${y})rotate(${turn})" stroke="${color}"/>`;
}

/** Many points as one path, which is far smaller than a circle for each. */
export function dots(points: PointsInput, diameter = 2, color = INK): string {
  const marks = [...flatPoints('points', points)].map((value, i) =>
    i % 2 ? ` ${value.toFixed(1)}h.01` : `M${value.toFixed(1)}`,
  );
  return `<path d="${marks.join('')}" stroke="${color}" stroke-width="${diameter}" stroke-linecap="round"/>`;
}
