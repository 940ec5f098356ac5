import { toNdArray } from '../../core/grid.js';
import type { Size } from '../../core/types.js';
import { caption, colorOf, dot, line, patch, rectangle } from '../../draw/marks.js';
import { element, escapeXml, overlay } from '../../draw/svg.js';
import { unique } from '../../labels/lists.js';
import { IGNORE, pixelClassName } from '../../labels/names.js';
import { paintCropped } from '../../labels/paint.js';
import type { Annotation, Shape } from '../../labels/types.js';
import type { WorstCase } from '../types.js';

const IGNORED_COLOR = '#bdbdbd';

/** Each case as its labels beside its predictions. `pictures` holds the URL of each case's photo. */
export function galleryOf(cases: readonly WorstCase[], pictures: readonly (string | undefined)[]): string {
  const labels = unique(
    cases.flatMap(({ truth, predicted }) =>
      [...truth.shapes, ...predicted.shapes].map(({ label }) => pixelClassName(label)),
    ),
  );
  const classes = labels.filter((label) => label !== IGNORE);
  const colorFor = (label: string): string =>
    label === IGNORE ? IGNORED_COLOR : colorOf(classes.indexOf(label));
  const legend = labels.map((label) =>
    element('span', {}, element('i', { style: `background:${colorFor(label)}` }), escapeXml(label)),
  );
  const figures = cases.map(({ truth, predicted, summary }, index) =>
    element(
      'figure',
      { class: 'case' },
      ...[truth, predicted].map((annotation) => draw(annotation, colorFor, pictures[index])),
      element('figcaption', {}, element('b', {}, escapeXml(truth.image)), ` ${escapeXml(summary)}`),
    ),
  );
  return element('p', { class: 'legend' }, ...legend) + element('div', { class: 'gallery' }, ...figures);
}

function draw(annotation: Annotation, colorFor: (label: string) => string, background?: string): string {
  const lineWidth = Math.max(annotation.width, annotation.height) / 160;
  return overlay(annotation, { background, lineWidth }, (unit) =>
    annotation.shapes.flatMap((shape) =>
      marksOf(shape, colorFor(pixelClassName(shape.label)), unit, annotation),
    ),
  );
}

function marksOf(shape: Shape, color: string, unit: number, photo: Size): string[] {
  if (shape.kind === 'point') return [dot(shape.point, color, unit)];
  if (shape.kind === 'line' && shape.label === 'cut') {
    return [line(shape.points, '#000', 4.5 * unit), line(shape.points, color, 3 * unit)];
  }
  if (shape.kind === 'line') return [line(shape.points, color, shape.width ?? unit / 2)];
  if (shape.kind === 'box') {
    const { box, label, score } = shape;
    const text = score === undefined ? '' : `${label} ${score.toFixed(2)}`;
    return [rectangle(box, color), text && caption(text, { x: box.x1, y: box.y1 }, color, unit, photo)];
  }
  const { grid, box } = paintCropped([shape], photo);
  return [patch(toNdArray(grid), color, box, 0.6)];
}
