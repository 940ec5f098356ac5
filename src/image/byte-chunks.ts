// The engine checks an array that is an argument at every access, and one that is a constant of its module
// hardly at all. So copying bytes through a constant array is quicker than working on them in place.
import type { Pixels } from '../core/pixels.js';

/** The most pixels in a chunk. */
const CHUNK = 4096;

/** Room for a chunk of pixels with four channels. A module needs constants of its own that view it. */
export const chunkIn = /* @__PURE__ */ new ArrayBuffer(4 * CHUNK);
export const chunkOut = /* @__PURE__ */ new ArrayBuffer(4 * CHUNK);

/**
 * New dense bytes, `channels` for each pixel. `convert` turns `count` pixels in {@link chunkIn} into as many in
 * {@link chunkOut}; it may go on to a multiple of four.
 */
export function mapChunks(pixels: Pixels, channels: number, convert: (count: number) => void): Uint8Array {
  const { data, width, height, rowStride, channels: step } = pixels;
  const result = new Uint8Array(width * height * channels);
  const [input, output] = [new Uint8Array(chunkIn), new Uint8Array(chunkOut)];
  const [rows, length] = rowStride === width * step ? [1, width * height] : [height, width];
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < length; x += CHUNK) {
      const count = Math.min(CHUNK, length - x);
      const start = y * rowStride + x * step;
      input.set(data.subarray(start, start + count * step));
      convert(count);
      result.set(output.subarray(0, count * channels), (y * length + x) * channels);
    }
  }
  return result;
}
