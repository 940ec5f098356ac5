import { isOutline } from '../labels/instances.js';
import { className, isObjectClass, isUnnamedClass, pixelClassName, unnamedClass } from '../labels/names.js';
import type { Annotation, Shape } from '../labels/types.js';
import type { EvaluatorOptions } from './types.js';

/** Brings the class names of labels and of predictions together. */
export interface ClassNames {
  ofTruth(label: string): string;
  ofPrediction(label: string): string;
  /** The predicted classes that were matched by number, as "class_0 = ripe". */
  numbered: Set<string>;
}

/**
 * Classes are matched by name, whatever its case. Where either side has only numbers, they are matched by
 * number: `labelled` holds the labels' names by id.
 */
export function createClassNames(
  labelled: readonly string[],
  { rename = {}, predictedClasses = [] }: EvaluatorOptions,
  byPixel: boolean,
): ClassNames {
  const renames = new Map(Object.entries(rename).map(([from, to]) => [className(from), to]));
  const ofTruth = (label: string): string => {
    const renamed =
      renames.get(className(label)) ?? (isObjectClass(label) ? renames.get('*') : undefined) ?? label;
    return byPixel ? pixelClassName(renamed) : className(renamed);
  };
  const spellings = new Map(labelled.map((name) => [name.toLowerCase(), name]));
  const hasNames = labelled.some((name) => isObjectClass(name) && !isUnnamedClass(name));
  const numbered = new Set<string>();
  const counterpart = (label: string): string => {
    if (labelled.includes(label) || renames.has(className(label))) return label;
    const id = hasNames
      ? labelled.findIndex((_, index) => unnamedClass(index) === label)
      : predictedClasses.indexOf(label);
    if (labelled[id] === undefined) return spellings.get(label.toLowerCase()) ?? label;
    numbered.add(`${label} = ${labelled[id]}`);
    return labelled[id];
  };
  return { ofTruth, ofPrediction: (label) => ofTruth(counterpart(label)), numbered };
}

/** Points and lines without a width name parts of objects, not classes, and keep their labels. */
export function relabel(annotation: Annotation, nameOf: (label: string) => string): Annotation {
  const shapes = annotation.shapes.map((shape) =>
    isClassed(shape) ? { ...shape, label: nameOf(shape.label) } : shape,
  );
  return { ...annotation, shapes };
}

export function isClassed(shape: Shape): boolean {
  return shape.kind === 'box' || isOutline(shape);
}
