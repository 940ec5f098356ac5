import type { MaskInput, Point } from '../../core/types.js';
import { checkView } from '../../core/view.js';

/** Reads a mask in place, at the pixel nearest to a point. Its first pixel lies at `origin`; outside it is 0. */
export function maskReader(
  name: string,
  mask: MaskInput,
  origin: Point = { x: 0, y: 0 },
): (point: Point) => number {
  const { data, shape, stride, offset } = checkView(name, mask, [2], 'a [height, width] mask');
  return ({ x, y }) => {
    const column = Math.round(x - origin.x);
    const row = Math.round(y - origin.y);
    const isInside = column >= 0 && row >= 0 && row < shape[0] && column < shape[1];
    return isInside ? data[offset + row * stride[0] + column * stride[1]] : 0;
  };
}
