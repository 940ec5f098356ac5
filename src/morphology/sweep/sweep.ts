import type { Packed } from '../packed.js';
import type { Block, Plan } from './kernel.js';
import type { Lanes, Tap } from './lanes.js';
import { fillMargin } from './margin.js';

/** Taller blocks are first merged three rows at a time. */
const MAX_ROWS = 5;

/**
 * Erodes and dilates images of one size. The image is widened to each of the kernel's blocks in turn, and the
 * rows that the block covers are merged into the result, so the passes grow with a kernel's side, not its area.
 */
export class Sweeper {
  private readonly spares: Int32Array[] = [];

  constructor(
    private readonly lanes: Lanes,
    private readonly plan: Plan,
    private readonly layout: Packed,
  ) {}

  /** Uses up `words`. */
  sweep(words: Int32Array, isErosion: boolean): Int32Array {
    for (let i = 0; i < this.plan.iterations; i++) {
      fillMargin({ ...this.layout, words }, this.lanes.depth, this.plan, isErosion);
      words = this.sweepOnce(words, isErosion);
    }
    return words;
  }

  private sweepOnce(words: Int32Array, isErosion: boolean): Int32Array {
    const { lanes, plan } = this;
    const { origin, height, stride } = this.layout;
    const result = this.take();
    // Rows that wait for a full pass, and the arrays that they keep from being used again.
    let taps: Tap[] = [];
    const held: Int32Array[] = [];
    const flush = (): void => {
      lanes.stack(result, taps, origin, origin + height * stride, isErosion);
      taps = [{ words: result, offset: 0 }];
    };
    let [x, width] = [0, 1];
    for (const block of plan.blocks) {
      while (x !== block.x || width < block.width) {
        const growth = Math.min(block.width - width, lanes.maxGrowth(width));
        const wider = this.take();
        lanes.widen(wider, words, block.x - x, growth, isErosion);
        (taps.some((tap) => tap.words === words) ? held : this.spares).push(words);
        [words, x, width] = [wider, block.x, width + growth];
      }
      for (const tap of this.rowsOf(block, words, held, isErosion)) {
        if (taps.length === 3) flush();
        taps.push(tap);
      }
      while (held.length > 0 && !taps.some((tap) => tap.words === held[0]))
        this.spares.push(...held.splice(0, 1));
    }
    flush();
    this.spares.push(words, ...held);
    return result;
  }

  /** The taps that cover a block's rows. An array that is taken for them is added to `held`. */
  private rowsOf({ y, height }: Block, source: Int32Array, held: Int32Array[], isErosion: boolean): Tap[] {
    const { stride } = this.layout;
    const taller = height > MAX_ROWS ? this.take() : source;
    if (taller !== source) held.push(taller);
    let tall = 1;
    for (let words = source; height > MAX_ROWS && 3 * tall < height; tall *= 3, words = taller) {
      const taps = [0, 1, 2].map((third) => ({ words, offset: third * tall * stride }));
      this.lanes.stack(taller, taps, 0, words.length - taps[2].offset, isErosion);
    }
    const taps: Tap[] = [];
    for (let row = 0; row < height; row += tall) {
      taps.push({ words: taller, offset: (y + Math.min(row, height - tall)) * stride });
    }
    return taps;
  }

  private take(): Int32Array {
    return this.spares.pop() ?? new Int32Array(this.layout.words.length);
  }
}
