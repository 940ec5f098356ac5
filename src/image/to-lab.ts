import { imagePixels } from '../core/pixels.js';
import type { ImageInput } from '../core/types.js';
import type { Bitmap } from './bitmap.js';
import { chunkIn, chunkOut } from './byte-chunks.js';
import { convertColors, redOffset } from './convert-colors.js';

const input = new Uint8Array(chunkIn);
const output = new DataView(chunkOut);

/** Light is counted in this many steps from black to white. */
const WHITE = 8191;
/** What red, green and blue add to X, Y and Z, as shares of the D65 white's. */
const SHARES = [
  [0.433953, 0.212671, 0.017758],
  [0.376219, 0.71516, 0.109477],
  [0.189828, 0.072169, 0.872765],
];
// One table holds it all. For each channel's level: X and Y in the halves of a word, then Z. From CURVE on: CIE's f.
const CURVE = 3 * 512;
// Rounding three shares may pass white by a step.
const table = new Int32Array(CURVE + WHITE + 3);

/**
 * CIE L*a*b* of an sRGB image as `[height, width, 3]` bytes, scaled as OpenCV's are: L × 255 / 100, a + 128 and
 * b + 128. Red fruit have a high `a` and leaves a low one, in sun and shade alike.
 */
export function toLab(image: ImageInput): Bitmap {
  const pixels = imagePixels('image', image);
  const red = redOffset(pixels);
  if (table[CURVE] === 0) fillTable();
  return convertColors(pixels, 3, (count) => labChunk(count, pixels.channels, red));
}

function labChunk(count: number, step: number, red: number): void {
  for (let to = 0, at = 0, end = (3 * count) | 0; to < end; to += 3, at = (at + step) | 0) {
    const r = input[(at + red) | 0] << 1;
    const g = 512 | (input[(at + 1) | 0] << 1);
    const b = 1024 | (input[(at + 2 - red) | 0] << 1);
    const xy = (table[r] + table[g] + table[b]) | 0;
    const fx = table[CURVE + (xy & 0xffff)];
    const fy = table[CURVE + (xy >> 16)];
    const fz = table[(CURVE + table[r | 1] + table[g | 1] + table[b | 1]) | 0];
    // The constants are 116 × 2.55 and 16 × 2.55, then 128, in fixed point and with a half added for rounding.
    const lab =
      ((Math.imul(fy, 9466) - 42_257_613) >> 20) |
      (((Math.imul(fx - fy, 500) + 0x404000) >> 15) << 8) |
      (((Math.imul(fy - fz, 200) + 0x404000) >> 15) << 16);
    output.setInt32(to, lab, true);
  }
}

function fillTable(): void {
  for (let i = 0; i < 3 * 256; i++) {
    const level = (i & 255) / 255;
    const light = level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4;
    const [x, y, z] = SHARES[i >> 8].map((share) => Math.round(share * light * WHITE));
    table[2 * i] = x | (y << 16);
    table[2 * i + 1] = z;
  }
  for (let i = CURVE; i < table.length; i++) {
    const light = (i - CURVE) / WHITE;
    table[i] = Math.round(2 ** 15 * (light > 0.008856 ? Math.cbrt(light) : 7.787 * light + 16 / 116));
  }
}
