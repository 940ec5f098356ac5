import { checkList, checkSize } from '../core/checks.js';
import type { Box, Point } from '../core/types.js';
import { boxContains } from '../geometry/half-pixel.js';
import { groupBy } from './lists.js';
import { className } from './names.js';
import { boundsOf, enclose } from './outline.js';
import type { Annotation, Shape, Traits } from './types.js';

/** One object: the shapes that share a label and a group. */
export interface Instance extends Traits {
  /** Its labelled box, or else the box round its outlines. */
  box: Box;
  /** The polygons, circles, masks and lines with a width whose union it is. */
  outlines: Shape[];
  /** By name. */
  keypoints: Map<string, Point & { hidden?: boolean }>;
  /** Its group's lines that have no width. */
  lines: Extract<Shape, { kind: 'line' }>[];
  group?: number;
}

/**
 * An annotation's objects. A point belongs to the first object of its group or, if it has no group, to the one
 * box that holds it.
 */
export function instancesOf(annotation: Annotation): Instance[] {
  const { shapes } = checkAnnotation(annotation);
  const solid = shapes.filter((shape) => shape.kind === 'box' || isOutline(shape));
  const parts = groupBy(solid, (shape) =>
    shape.group === undefined ? shape : `${shape.group} ${shape.label}`,
  );
  const instances = [...parts.values()].map(toInstance);
  const groups = groupBy(instances, ({ group }) => group);
  for (const shape of shapes) {
    const owner = shape.group === undefined ? undefined : groups.get(shape.group)?.[0];
    if (shape.kind === 'line' && !isOutline(shape)) owner?.lines.push(shape);
    if (shape.kind !== 'point') continue;
    const keypoints = (shape.group === undefined ? onlyHolder(instances, shape.point) : owner)?.keypoints;
    const name = className(shape.label);
    if (!keypoints?.has(name))
      keypoints?.set(name, { ...shape.point, ...(shape.hidden && { hidden: true }) });
  }
  return instances;
}

/** Whether a shape tells which pixels its object has. */
export function isOutline(shape: Shape): boolean {
  return shape.kind === 'line' ? shape.width !== undefined : shape.kind !== 'box' && shape.kind !== 'point';
}

/** The boxes that only enclose an object whose outline is labelled too. */
export function enclosingBoxes(shapes: readonly Shape[]): Set<Shape> {
  const keyOf = ({ group, label }: Shape): string => `${group} ${label}`;
  const outlined = new Set(
    shapes.filter((shape) => shape.group !== undefined && isOutline(shape)).map(keyOf),
  );
  return new Set(shapes.filter((shape) => shape.kind === 'box' && outlined.has(keyOf(shape))));
}

export function checkAnnotation(annotation: Annotation): Annotation {
  checkSize('annotation', annotation, 1);
  checkList('annotation.shapes', annotation.shapes);
  return annotation;
}

function toInstance(shapes: Shape[]): Instance {
  const { label, group, score, crowd, difficult, area } = shapes[0];
  const boxes = shapes.filter(({ kind }) => kind === 'box');
  return {
    ...{ label, group, score, crowd, difficult, area },
    semantic: shapes.every((shape) => shape.semantic || shape.kind === 'line'),
    box: enclose((boxes.length > 0 ? boxes : shapes).map(boundsOf)),
    outlines: shapes.filter(isOutline),
    keypoints: new Map(),
    lines: [],
  };
}

function onlyHolder(instances: Instance[], point: Point): Instance | undefined {
  const holders = instances.filter(({ box, semantic }) => !semantic && boxContains(box, point));
  return holders.length === 1 ? holders[0] : undefined;
}
