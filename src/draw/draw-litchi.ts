import { checkList } from '../core/checks.js';
import type { Size } from '../core/types.js';
import { simplifyPolygon } from '../geometry/simplify-polygon.js';
import { add, scale } from '../geometry/vector.js';
import type { Cut, LitchiResult } from '../pipelines/litchi/types.js';
import { arrow, caption, classPatches, line } from './marks.js';
import { overlay, type OverlayOptions } from './svg.js';

const CUT_COLOR = '#ff1744';

/**
 * An SVG overlay of a litchi photo of `size` pixels: branches (cyan) with their centre lines, fruit (yellow), and
 * each cut as a red bar with an arrow towards its fruit.
 */
export function drawLitchi(result: LitchiResult, size: Size, options: OverlayOptions = {}): string {
  const cuts = checkList('result.cuts', result?.cuts);
  return overlay(size, options, (unit) => [
    ...classPatches(result.mask),
    ...result.graph.edges.map(({ path }) =>
      line(simplifyPolygon(path, { closed: false }), '#003c8f', unit / 3),
    ),
    ...cuts.flatMap((cut) => cutMarks(cut, unit, size)),
  ]);
}

function cutMarks({ point, direction, width, score }: Cut, unit: number, size: Size): string[] {
  const reach = width / 2 + 5 * unit;
  const across = scale({ x: -direction.y, y: direction.x }, reach);
  const bar = [add(point, across), add(point, scale(across, -1))];
  return [
    arrow(point, direction, 12 * unit, '#fff', unit),
    line(bar, '#fff', 3 * unit),
    line(bar, CUT_COLOR, 1.8 * unit),
    caption(score.toFixed(2), { x: point.x + reach + unit, y: point.y }, '#fff', unit, size),
  ];
}
