import { decode, encode, hasPngSignature, type DecodedPng } from 'fast-png';
import { checkOptions, checkSize } from '../core/checks.js';
import { invalidArgument } from '../core/errors.js';
import { byteGrid, isBytes, toNdArray, type Grid } from '../core/grid.js';
import type { Mask, MaskInput } from '../core/types.js';
import { checkLabelLimit, labelError, located, UNNAMED } from './text.js';
import type { ParseOptions } from './types.js';

/** Red, green and blue, from 0 to 255, by class id. */
export type Palette = readonly (readonly number[])[];

/** Options of `decodeClassPng`. */
export interface ClassPngOptions extends ParseOptions {
  /**
   * The classes' colours, for a PNG that was saved as RGB.
   * @default PASCAL VOC's
   */
  palette?: Palette;
}

/** A class map as an eight-bit palette PNG, by default in PASCAL VOC's colours. `text` becomes its text chunks. */
export function encodeClassPng(
  classMap: MaskInput,
  palette: Palette = vocPalette(),
  text?: Record<string, string>,
): Uint8Array {
  const grid = byteGrid('classMap', classMap);
  checkSize('classMap', grid, 1);
  return encode({ ...grid, channels: 1, depth: 8, text, palette: palette.map((color) => [...color]) });
}

/** The class id of each pixel of a PNG: a palette's indices, grey levels, or the ids of RGB colours. */
export function decodeClassPng(bytes: Uint8Array, options: ClassPngOptions = {}): Mask {
  const { file = UNNAMED, palette } = checkOptions(options);
  if (!isBytes(bytes)) throw invalidArgument('bytes', 'a Uint8Array', bytes);
  checkLabelLimit(file, bytes.length, 'bytes');
  if (!hasPngSignature(bytes)) throw labelError(file, 'this is not a PNG file');
  return toNdArray(
    located(
      file,
      () => undefined,
      () => decodeGrid(bytes, palette),
    ),
  );
}

export function decodeGrid(bytes: Uint8Array, palette?: Palette): Grid {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const { width, height } = checkSize(
    'PNG',
    { width: header.getUint32(16), height: header.getUint32(20) },
    1,
  );
  const png = decode(bytes, { checkCrc: true });
  if (png.channels > 2) return { width, height, data: idsOfColors(png, palette) };
  return { width, height, data: png.depth < 8 ? unpack(png) : firstChannel(png) };
}

function unpack({ data, width, height, depth }: DecodedPng): Uint8Array {
  const rowBytes = Math.ceil((width * depth) / 8);
  return new Uint8Array(width * height).map((_, pixel) => {
    const bit = (pixel % width) * depth;
    const byte = data[Math.floor(pixel / width) * rowBytes + (bit >> 3)];
    return (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  });
}

function firstChannel({ data, width, height, channels }: DecodedPng): Uint8Array {
  const ids = new Uint8Array(width * height);
  for (let pixel = 0; pixel < ids.length; pixel++) {
    const id = data[pixel * channels];
    if (id > 255) throw invalidArgument('PNG', 'class ids up to 255', id);
    ids[pixel] = id;
  }
  return ids;
}

function idsOfColors(png: DecodedPng, palette?: Palette): Uint8Array {
  const { data, width, height, channels } = png;
  const colorAt = (values: ArrayLike<number>, at: number): number =>
    (values[at] << 16) | (values[at + 1] << 8) | values[at + 2];
  const isGrey = data.every((value, at) => at % channels > 1 || value === data[at + 1]);
  if (isGrey && !palette) return firstChannel(png);
  const ids = new Map((palette ?? vocPalette()).map((color, id) => [colorAt(color, 0), id]));
  return new Uint8Array(width * height).map((_, pixel) => {
    const at = pixel * channels;
    const id = ids.get(colorAt(data, at));
    if (id !== undefined) return id;
    throw invalidArgument('PNG', "VOC's colours, or those of a labelmap.txt", [...data.subarray(at, at + 3)]);
  });
}

/** An id's bits are dealt to red, green and blue in turn, from their highest bit down. */
function vocPalette(): Palette {
  const level = (bits: number): number => ((bits & 1) << 7) | ((bits & 8) << 3) | ((bits & 64) >> 1);
  return Array.from({ length: 256 }, (_, id) => [level(id), level(id >> 1), level(id >> 2)]);
}
