import { checkNumber, checkOptions, checkSize } from '../core/checks.js';
import type { Size } from '../core/types.js';

/** Options of every overlay. */
export interface OverlayOptions {
  /**
   * The URL of the photo, to show beneath the marks. A `data:` URL keeps the picture self-contained.
   * @default none: the overlay is transparent
   */
  background?: string;
  /**
   * The width of lines, in the photo's pixels. Dots and text grow with it.
   * @default a 400th of the photo's longer side, and at least 1
   */
  lineWidth?: number;
}

type Attributes = Record<string, string | number | undefined>;

/** Text that stays text in XML and HTML. Characters that XML cannot hold are replaced. */
export function escapeXml(text: string): string {
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}

/** One element. Attributes are escaped, and `children` are markup. */
export function element(tag: string, attributes: Attributes, ...children: string[]): string {
  const pairs = Object.entries(attributes).flatMap(([name, value]) =>
    value === undefined ? [] : ` ${name}="${typeof value === 'number' ? round(value) : escapeXml(value)}"`,
  );
  return `<${tag}${pairs.join('')}>${children.join('')}</${tag}>`;
}

export function round(value: number): number {
  return Math.round(value * 100) / 100;
}

/** An SVG document over a photo, in which integers are pixel centres. `draw` is given the width of lines. */
export function overlay(size: Size, options: OverlayOptions, draw: (lineWidth: number) => string[]): string {
  const { width, height } = checkSize('size', size, 1);
  const { background, lineWidth = Math.max(1, width / 400, height / 400) } = checkOptions(options);
  checkNumber('lineWidth', lineWidth, 0);
  const photo = { href: background, x: -0.5, y: -0.5, width, height, preserveAspectRatio: 'none' };
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `-0.5 -0.5 ${width} ${height}`,
      fill: 'none',
      'font-family': 'sans-serif',
      'stroke-width': lineWidth,
      'stroke-linecap': 'round',
      'stroke-linejoin': 'round',
    },
    background === undefined ? '' : element('image', photo),
    draw(lineWidth).join(''),
  );
}
