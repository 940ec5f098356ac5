import { checkInteger, checkList, checkOptions } from '../core/checks.js';
import { toNdArray } from '../core/grid.js';
import type { Mask } from '../core/types.js';
import { checkAnnotation, enclosingBoxes, isOutline } from './instances.js';
import { unique } from './lists.js';
import { BACKGROUND, className, IGNORE, IGNORE_ID, isObjectClass, pixelClassName } from './names.js';
import { emptyGrid, paintShape } from './paint.js';
import type { Annotation, AnnotationSet } from './types.js';

/** Options of `rasterize`. */
export interface RasterizeOptions {
  /**
   * Class names by id, background first; up to 255. Shapes of other classes are not painted.
   * @default background, and then the classes that have an outline, in the order in which they come
   */
  classes?: readonly string[];
}

/**
 * An annotation's class map, with 255 in `ignore` regions. Later shapes paint over earlier ones. As in LabelMe,
 * boxes are filled, points are discs of radius 5, and lines without a width are 10 pixels wide. A box is left
 * out where its object has an outline, or its photo a class PNG.
 */
export function rasterize(annotation: Annotation, options: RasterizeOptions = {}): Mask {
  const { shapes } = checkAnnotation(annotation);
  const classes = checkList(
    'classes',
    checkOptions(options).classes ?? maskClassesOf({ photos: [annotation], classes: [] }),
  );
  checkInteger('classes.length', classes.length, 1, IGNORE_ID);
  const ids = new Map(classes.map((name, id) => [className(name), id]))
    .set(BACKGROUND, 0)
    .set(IGNORE, IGNORE_ID);
  const hasClassMap = annotation.hasClassMap || shapes.some(({ semantic }) => semantic);
  const enclosing = hasClassMap
    ? new Set(shapes.filter(({ kind }) => kind === 'box'))
    : enclosingBoxes(shapes);
  const grid = emptyGrid(annotation);
  for (const shape of shapes) {
    const id = ids.get(className(shape.label)) ?? ids.get(pixelClassName(shape.label));
    if (id !== undefined && !enclosing.has(shape)) paintShape(grid, shape, id);
  }
  return toNdArray(grid);
}

/** Background, and the classes that have an outline somewhere, in the set's order. */
export function maskClassesOf({ photos, classes }: AnnotationSet): string[] {
  const outlined = unique(photos.flatMap(({ shapes }) => shapes.filter(isOutline).map(({ label }) => label)));
  // A list that begins with the background gives a class PNG's ids, which must stay as they are.
  const numbersPixels = outlined.length > 0 && className(classes[0] ?? '') === BACKGROUND;
  const ordered = [...classes.filter((name) => numbersPixels || outlined.includes(name)), ...outlined];
  return [BACKGROUND, ...unique(ordered.filter(isObjectClass).map(pixelClassName))];
}
