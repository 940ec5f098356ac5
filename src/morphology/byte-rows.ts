import { byteGrid, isBytes, type Grid } from '../core/grid.js';
import { imagePixels } from '../core/pixels.js';
import type { MaskInput } from '../core/types.js';

/** One byte a pixel, in rows that may have gaps between them. It may alias the caller's data. */
export interface ByteRows extends Grid {
  rowStride: number;
}

/** Checks a mask or a grey image. Dense arrays and their crops are read in place. */
export function byteRows(name: string, input: MaskInput): ByteRows {
  const isCrop = input?.shape?.length === 2 && input.stride?.[1] === 1 && input.stride[0] > input.shape[1];
  if (isCrop && isBytes(input.data)) return imagePixels(name, input);
  const { data, width, height } = byteGrid(name, input);
  return { data, width, height, rowStride: width };
}
