import { byteGrid } from '../../core/grid.js';
import { invalidArgument } from '../../core/errors.js';
import type { MaskInput } from '../../core/types.js';
import { IGNORE, IGNORE_ID, unnamedClass } from '../names.js';
import { rlesByValue } from '../rle.js';
import type { Rle, Shape } from '../types.js';

/**
 * A class map as one semantic mask for each class in it; the inverse of `rasterize`. `classes` holds names by
 * id, background first. Without them, id 1 is called `class_1`. The value 255 is `ignore`.
 */
export function classMapShapes(classMap: MaskInput, classes?: readonly string[]): Shape[] {
  return regionShapes(rlesByValue(byteGrid('classMap', classMap)), classes);
}

export function regionShapes(regions: Map<number, Rle>, classes?: readonly string[]): Shape[] {
  return [...regions].map(([id, rle]) => {
    const label = id === IGNORE_ID ? IGNORE : classes ? classes[id] : unnamedClass(id);
    if (label !== undefined) return { kind: 'mask', rle, label, semantic: true };
    throw invalidArgument('class ids', `0 to ${(classes?.length ?? 0) - 1}, for ${classes?.join(', ')}`, id);
  });
}
