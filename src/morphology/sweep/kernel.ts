import { checkChoice, checkInteger, checkOptions } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import { byteGrid, type Grid } from '../../core/grid.js';
import type { MaskInput, Point, Size } from '../../core/types.js';
import { MAX_KERNEL_SIDE, structuringElement } from '../structuring-element.js';
import { BORDERS, type Border } from './border.js';

/** Options of `erode`, `dilate` and the operations made of them. */
export interface MorphologyOptions {
  /**
   * The neighbourhood: any mask of up to 4,096 pixels a side, such as one from `structuringElement`.
   * @default a 3×3 square
   */
  kernel?: MaskInput;
  /**
   * The kernel's pixel that lies on the pixel being computed.
   * @default the centre: half the width and half the height, rounded down
   */
  anchor?: Point;
  /**
   * How often each erosion and each dilation is repeated, from 0 to 4,096.
   * @default 1
   */
  iterations?: number;
  /**
   * What lies outside the frame.
   * @default 'ignore'
   */
  border?: Border;
}

/** A rectangle of a kernel, with its top left corner measured from the anchor. */
export interface Block extends Point, Size {}

/** Checked options, with the kernel cut into rectangles. */
export interface Plan {
  /** Narrowest first. */
  blocks: Block[];
  /** How far the kernel reaches from its anchor. */
  margin: Point;
  iterations: number;
  border: Border;
}

export function planOf(options: MorphologyOptions): Plan {
  checkOptions(options);
  const kernel = byteGrid('kernel', options.kernel ?? structuringElement('rect', 3));
  const width = checkInteger('kernel width', kernel.width, 1, MAX_KERNEL_SIDE);
  const height = checkInteger('kernel height', kernel.height, 1, MAX_KERNEL_SIDE);
  const anchor = options.anchor ?? { x: width >> 1, y: height >> 1 };
  const x = checkInteger('anchor.x', anchor.x, 0, width - 1);
  const y = checkInteger('anchor.y', anchor.y, 0, height - 1);
  const blocks = blocksOf(kernel, anchor);
  if (blocks.length === 0) throw invalidArgument('kernel', 'at least one nonzero pixel', options.kernel);
  return {
    blocks,
    margin: { x: Math.max(x, width - 1 - x), y: Math.max(y, height - 1 - y) },
    iterations: checkInteger('iterations', options.iterations ?? 1, 0, MAX_KERNEL_SIDE),
    border: checkChoice('border', options.border ?? 'ignore', BORDERS),
  };
}

/** Each run of a row starts a block, or extends the block above it if that has the same ends. */
function blocksOf({ data, width, height }: Grid, anchor: Point): Block[] {
  const blocks: Block[] = [];
  const latestAt: (Block | undefined)[] = new Array(width);
  for (let row = 0; row < height; row++) {
    for (let start = 0, end = 0; start < width; start = ++end) {
      while (end < width && data[row * width + end] !== 0) end++;
      if (end === start) continue;
      const block = { x: start - anchor.x, y: row - anchor.y, width: end - start, height: 1 };
      const above = latestAt[start];
      if (above?.width === block.width && above.y + above.height === block.y) above.height++;
      else blocks.push((latestAt[start] = block));
    }
  }
  return blocks.sort((a, b) => a.width - b.width || a.x - b.x);
}
