import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { readImage, readImageSize } from '../../src/node/read-image.js';
import { frameOf } from '../runtime/graphs.js';
import { failure } from '../runtime/runtimes.js';
import { scratch } from './scratch.js';

const RED = [200, 60, 70];
const GREY = [120, 120, 120];
const frame = frameOf(48, 32, (x, y) => (x < 16 && y < 16 ? RED : GREY));
const photo = () => sharp(frame.data, { raw: { width: 48, height: 32, channels: 3 } });
const pixel = ({ data, width }, x, y) => [...data.subarray(3 * (y * width + x)).subarray(0, 3)];
const distance = (a, b) => Math.max(...a.map((level, i) => Math.abs(level - b[i])));

it.each([
  ['JPEG', () => photo().jpeg({ progressive: true })],
  ['palette PNG', () => photo().png({ palette: true })],
  ['WebP', () => photo().webp()],
  ['TIFF', () => photo().tiff({ compression: 'lzw' })],
  ['alpha', () => photo().ensureAlpha().png()],
  ['CMYK JPEG', () => photo().withIccProfile('cmyk').toColourspace('cmyk').jpeg(), 25],
  ['16-bit PNG', () => photo().toColourspace('rgb16').png()],
  ['16-bit alpha', () => photo().ensureAlpha().toColourspace('rgb16').png()],
  ['16-bit TIFF', () => photo().toColourspace('rgb16').tiff({ compression: 'none' })],
  ['Display P3', () => photo().withIccProfile('p3').png()],
])('reads %s as sRGB', async (_, save, tolerance = 9) => {
  const image = await readImage(await save().toBuffer());
  expect(image).toMatchObject({ width: 48, height: 32, channels: 3 });
  expect(distance(pixel(image, 6, 6), RED)).toBeLessThan(tolerance);
  expect(distance(pixel(image, 40, 24), GREY)).toBeLessThan(tolerance);
});

it.each(['b-w', 'grey16'])('reads %s as three equal channels', async (space) => {
  const image = await readImage(await photo().toColourspace(space).png().toBuffer());
  expect(distance(pixel(image, 40, 24), GREY)).toBeLessThan(2);
});

// Where EXIF says the stored top left corner is shown, as [right, bottom].
it.each(
  [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
  ].map((corner, i) => [i + 1, ...corner]),
)('applies orientation %i', async (orientation, right, bottom) => {
  const bytes = await photo().withMetadata({ orientation }).jpeg().toBuffer();
  const image = await readImage(bytes);
  const size = orientation > 4 ? { width: 32, height: 48 } : { width: 48, height: 32 };
  expect(image).toMatchObject(size);
  expect(await readImageSize(bytes)).toEqual(size);
  expect(distance(pixel(image, right ? size.width - 5 : 4, bottom ? size.height - 5 : 4), RED)).toBeLessThan(
    9,
  );
});

it('reads a file by any name, and sees it change', async () => {
  const name = '荔枝 [1].jpg';
  const path = scratch({ [name]: await photo().png().toBuffer() });
  expect((await readImage(pathToFileURL(path(name)))).width).toBe(48);
  writeFileSync(path(name), await photo().resize(24).png().toBuffer());
  expect((await readImage(path(name))).width).toBe(24);
});

it('names the file and what is wrong with it', async () => {
  const jpeg = await photo().resize(480).jpeg().toBuffer();
  const path = scratch({
    'empty.jpg': '',
    'text.jpg': 'hello',
    'cut.jpg': jpeg.subarray(0, jpeg.length / 2),
  });
  for (const [name, code, cause] of [
    ['gone.jpg', 'FILE_ERROR', 'no such file'],
    ['', 'FILE_ERROR', 'folder'],
    ['empty.jpg', 'INVALID_IMAGE', 'empty'],
    ['text.jpg', 'INVALID_IMAGE', 'save it as JPEG'],
    ['cut.jpg', 'INVALID_IMAGE', 'damaged'],
  ]) {
    await expect(readImage(path(name))).rejects.toThrow(failure(code, `${name}: .*${cause}`));
  }
});

it('refuses a huge photo from its header', async () => {
  const png = await photo().png().toBuffer();
  png.writeUint32BE(60_000, 16);
  png.writeUint32BE(60_000, 20);
  png.writeUint32BE(crc32(png.subarray(12, 29)), 29);
  await expect(readImage(png)).rejects.toThrow(failure('LIMIT_EXCEEDED', /got 3600000000/));
});

it('reads JPEG files with the odd headers of some cameras, but not one with a hole', async () => {
  const jpeg = await photo().resize(480).jpeg().toBuffer();
  const scan = jpeg.indexOf(Buffer.of(0xff, 0xda));
  const padded = Buffer.concat([jpeg.subarray(0, scan), Buffer.alloc(4), jpeg.subarray(scan)]);
  const { data } = await readImage(jpeg);
  for (const odd of [padded, Buffer.from(jpeg).fill(0, scan + 12, scan + 13)]) {
    expect(data.equals((await readImage(odd)).data)).toBe(true);
  }
  const holed = Buffer.concat([jpeg.subarray(0, scan + 100), jpeg.subarray(scan + 500)]);
  await expect(readImage(holed)).rejects.toThrow(failure('INVALID_IMAGE', /damaged/));
});
