// Pictures for the docs: a row of captioned panels, as one SVG file that reads on light and dark pages.
import { encode } from 'fast-png';
import { writeFileSync } from 'node:fs';
import { imagePixels } from '../../src/core/pixels.js';
import type { ArrayView, ImageInput, Point, Size } from '../../src/core/types.js';

/** SVG over a picture, in its pixels: whole numbers are pixel centres. Strokes are in the page's pixels. */
export interface Panel extends Size {
  title: string;
  layers: string[];
}

export const COLORS = ['#d6336c', '#1c7ed6', '#f59f00', '#37b24d', '#7048e8', '#0ca678', '#e8590c'];
export const [PAPER, INK] = ['#f1f3f5', '#495057'];
const [GAP, CAPTION] = [10, 24];

/** Writes docs/images/`name`.svg. Each panel is `panelWidth` wide on the page. */
export function saveFigure(name: string, panels: Panel[], { columns = 4, panelWidth = 190 } = {}): void {
  const panelHeight = Math.max(
    ...panels.map(({ width, height }) => Math.ceil((panelWidth * height) / width)),
  );
  const [stepX, stepY] = [panelWidth + GAP, panelHeight + CAPTION + GAP];
  const cells = panels.map(({ title, width, height, layers }, index) => {
    const [x, y] = [GAP + (index % columns) * stepX, GAP + Math.floor(index / columns) * stepY];
    const caption = title.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    return `<svg x="${x}" y="${y}" width="${panelWidth}" height="${panelHeight}" viewBox="-.5 -.5 ${width} ${height}" fill="none" stroke-width="${((1.5 * width) / panelWidth).toFixed(2)}">${layers.join('')}</svg>
<text x="${x + panelWidth / 2}" y="${y + panelHeight + 17}">${caption}</text>`;
  });
  const width = GAP + Math.min(columns, panels.length) * stepX;
  const height = Math.ceil(panels.length / columns) * stepY;
  writeFileSync(
    `docs/images/${name}.svg`,
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="13" text-anchor="middle" stroke-linejoin="round">
<rect width="100%" height="100%" fill="#fff"/>
${cells.join('\n')}
</svg>
`,
  );
}

export function blankPanel(title: string, size: Size, ...overlays: string[]): Panel {
  const paper = `<rect x="-.5" y="-.5" width="${size.width}" height="${size.height}" fill="${PAPER}"/>`;
  return { title, ...size, layers: [paper, ...overlays] };
}

/** A grey or colour image. */
export function imagePanel(title: string, image: ImageInput, ...overlays: string[]): Panel {
  const { data, width, height, channels } = imagePixels('image', image);
  return pngPanel(
    title,
    { data: data.subarray(0, width * height * channels), width, height, channels },
    overlays,
  );
}

/** A dense mask, in grey. */
export function maskPanel(title: string, mask: ArrayView, ...overlays: string[]): Panel {
  return palettePanel(title, mask, [PAPER, '#adb5bd'], overlays);
}

/** A dense array of labels, each in a colour of its own. */
export function labelPanel(title: string, labels: ArrayView, ...overlays: string[]): Panel {
  return palettePanel(title, labels, [PAPER, ...COLORS], overlays);
}

/** A line through points, or through the rows of a dense `[n, 2]` array. */
export function line(points: readonly Point[] | ArrayView, color = COLORS[0], closed = false): string {
  const flat = 'data' in points ? Array.from(points.data) : points.flatMap(({ x, y }) => [x, y]);
  return `<path d="M${flat.map(short).join(' ')}${closed ? 'z' : ''}" stroke="${color}"/>`;
}

export function dot({ x, y }: Point, radius = 2, color = COLORS[0]): string {
  return `<circle cx="${short(x)}" cy="${short(y)}" r="${radius}" fill="${color}"/>`;
}

function palettePanel(
  title: string,
  { data, shape }: ArrayView,
  colors: string[],
  overlays: string[],
): Panel {
  const palette = colors.map((color) => [...Buffer.from(color.slice(1), 'hex')]);
  const indices = Uint8Array.from(data, (value) => value && 1 + ((value - 1) % (colors.length - 1)));
  return pngPanel(
    title,
    { data: indices, width: shape[1], height: shape[0], channels: 1, palette },
    overlays,
  );
}

function pngPanel(title: string, png: Parameters<typeof encode>[0], overlays: string[]): Panel {
  const { width, height } = png;
  const base64 = Buffer.from(encode(png, { zlib: { level: 9 } })).toString('base64');
  const image = `<image x="-.5" y="-.5" width="${width}" height="${height}" style="image-rendering:pixelated" href="data:image/png;base64,${base64}"/>`;
  return { title, width, height, layers: [image, ...overlays] };
}

function short(value: number): number {
  return Number(value.toFixed(1));
}
