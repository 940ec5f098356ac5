// Traced lines are good to a few pixels, so branches are also scored with some slack round them.
import type { Mask, Point } from '../../core/types.js';
import { lerp, subtract } from '../../geometry/vector.js';
import { IGNORE_ID, pixelClassName } from '../../labels/names.js';
import { emptyGrid, paintShape } from '../../labels/paint.js';
import type { Annotation, Shape } from '../../labels/types.js';
import { connectedComponents } from '../../morphology/regions/connected-components.js';

export type Line = Extract<Shape, { kind: 'line' }>;

/** How far a predicted branch may lie from a stalk's centre line, in pixels. */
const STALK_REACH = 4;
/** How far a predicted pixel may lie outside traced wood, in pixels. */
const WOOD_SLACK = 5.5;

export function linesOf({ shapes }: Annotation, ...labels: string[]): Line[] {
  return shapes.filter((shape): shape is Line => shape.kind === 'line' && labels.includes(shape.label));
}

/** The pixels of the stalks' centre lines, and those of them that are found. A stalk counts only in one piece. */
export function stalkCoverage(truth: Annotation, branch: Mask): [found: number, length: number] {
  const { labels } = connectedComponents(branch);
  const { width, height } = truth;
  let found = 0;
  let length = 0;
  for (const { points } of linesOf(truth, 'stalk', 'branch')) {
    const covered = new Map<number, number>();
    for (const pixel of centerLine(points, truth)) {
      const [x, y] = [pixel % width, Math.floor(pixel / width)];
      const pieces = new Set<number>();
      for (let row = Math.max(0, y - STALK_REACH); row <= Math.min(height - 1, y + STALK_REACH); row++) {
        const half = Math.floor(Math.sqrt(STALK_REACH ** 2 - (row - y) ** 2));
        for (let column = Math.max(0, x - half); column <= Math.min(width - 1, x + half); column++)
          pieces.add(labels.get(row, column));
      }
      for (const piece of pieces) if (piece > 0) covered.set(piece, (covered.get(piece) ?? 0) + 1);
      length++;
    }
    found += [...covered.values()].reduce((most, count) => Math.max(most, count), 0);
  }
  return [found, length];
}

/** The predicted branch pixels that are judged, and those of them that lie on wood. */
export function woodCoverage(
  truth: Annotation,
  classMap: Mask,
  branch: Mask,
): [onWood: number, judged: number] {
  const wood = emptyGrid(truth);
  for (const shape of truth.shapes.filter(({ label }) => pixelClassName(label) === 'branch')) {
    const widened =
      shape.kind === 'line'
        ? { ...shape, width: 2 * (Math.ceil((shape.width ?? 0) / 2) + WOOD_SLACK) }
        : shape;
    paintShape(wood, widened, 1);
  }
  let onWood = 0;
  let judged = 0;
  for (let i = 0; i < wood.data.length; i++) {
    if (branch.data[i] === 0 || classMap.data[i] === IGNORE_ID) continue;
    judged++;
    onWood += wood.data[i];
  }
  return [onWood, judged];
}

/** The indices of the photo's pixels along a path, one a step. */
function centerLine(points: Point[], { width, height }: Annotation): Set<number> {
  const corners = points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
  const pixels = new Set<number>();
  corners.forEach((to, i) => {
    const from = corners[i - 1] ?? to;
    const span = subtract(to, from);
    const steps = Math.max(Math.abs(span.x), Math.abs(span.y), 1);
    for (let step = 0; step <= steps; step++) {
      const point = lerp(from, to, step / steps);
      const [x, y] = [Math.round(point.x), Math.round(point.y)];
      if (x >= 0 && x < width && y >= 0 && y < height) pixels.add(y * width + x);
    }
  });
  return pixels;
}
