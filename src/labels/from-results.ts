import { byteGrid } from '../core/grid.js';
import type { Box, Detection, MaskInput, Point, Size } from '../core/types.js';
import { pixelBounds } from '../geometry/box.js';
import { add, scale, subtract, unitVector } from '../geometry/vector.js';
import type { DragonFruit, SideFruit } from '../pipelines/dragon-fruit/types.js';
import type { Cut, LitchiResult } from '../pipelines/litchi/types.js';
import { BACKGROUND, unnamedClass } from './names.js';
import { simplifiedPoints, traceOutlines } from './outline.js';
import { placedRle } from './rle.js';
import type { Shape } from './types.js';

/** The classes of the litchi pipeline's mask, by id. */
export const LITCHI_CLASSES: readonly string[] = [BACKGROUND, 'branch', 'fruit'];

/** What `dragonFruitShapes` needs of a fruit. */
export type FruitLabels = Pick<DragonFruit, 'posture' | 'box' | 'score'> &
  Pick<SideFruit, 'head' | 'root' | 'ellipse'>;

/** Pixels that a simplified outline may stray. */
const TOLERANCE = 1.5;
/** Half the length of the stretch that is drawn for a cut, in pixels. */
const CUT_REACH = 10;

/** Dragon fruit as labels: for each a box `side` or `front`, points `head` and `root`, and a line `width`. */
export function dragonFruitShapes(fruit: readonly FruitLabels[]): Shape[] {
  return fruit.flatMap(({ posture, box, score, head, root, ellipse }, group) => {
    const shapes: Shape[] = [{ kind: 'box', box, label: posture, score, group }];
    if (head && root) {
      shapes.push(
        { kind: 'point', point: head, label: 'head', group },
        { kind: 'point', point: root, label: 'root', group },
      );
    }
    if (ellipse) {
      const across = scale(unitVector(ellipse.angle + Math.PI / 2), ellipse.semiMinor);
      shapes.push({ kind: 'line', points: lineThrough(ellipse.center, across), label: 'width', group });
    }
    return shapes;
  });
}

/** A litchi result as labels that are easy to correct: `fruit` polygons, `branch` lines with widths, `cut` lines. */
export function litchiShapes({ mask, graph, cuts }: LitchiResult): Shape[] {
  const grid = byteGrid('mask', mask);
  const fruit = { ...grid, data: grid.data.map((id) => Number(LITCHI_CLASSES[id] === 'fruit')) };
  const polygons = traceOutlines(fruit)
    .flatMap(({ points, isHole }) => (isHole ? [] : [simplifiedPoints(points, { tolerance: TOLERANCE })]))
    .filter((points) => points.length > 2);
  return [
    ...polygons.map((points): Shape => ({ kind: 'polygon', points, label: 'fruit' })),
    ...graph.edges.map(({ path, width }): Shape => ({
      kind: 'line',
      points: simplifiedPoints(path, { tolerance: TOLERANCE, closed: false }),
      width,
      label: 'branch',
    })),
    ...cutShapes(cuts),
  ];
}

/** Each cut as a short line `cut` along its stalk. */
export function cutShapes(cuts: readonly Pick<Cut, 'point' | 'direction' | 'score'>[]): Shape[] {
  return cuts.map(({ point, direction, score }) => ({
    kind: 'line',
    points: lineThrough(point, scale(direction, CUT_REACH)),
    label: 'cut',
    score,
  }));
}

/** Detections as labels, with the masks of those that have one. `classes` holds names by id. */
export function detectionShapes(
  detections: readonly (Detection & { mask?: MaskInput })[],
  photo: Size,
  classes: readonly string[] = [],
): Shape[] {
  return detections.flatMap(({ box, score, classId, mask }, group) => {
    const traits = { label: classes[classId] ?? unnamedClass(classId), score, group };
    const outline = mask ? [{ kind: 'mask', rle: rleOfCrop(mask, box, photo) } as const] : [];
    return [{ kind: 'box', box } as const, ...outline].map((geometry) => ({ ...geometry, ...traits }));
  });
}

function rleOfCrop(mask: MaskInput, box: Box, photo: Size) {
  const { x1, y1 } = pixelBounds(box);
  return placedRle(byteGrid('mask', mask), x1, y1, photo);
}

function lineThrough(middle: Point, half: Point): Point[] {
  return [subtract(middle, half), add(middle, half)];
}
