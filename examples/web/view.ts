import type { Findings } from './crops.js';

export const byId = <Kind extends HTMLElement>(id: string): Kind => document.getElementById(id) as Kind;

export function showStatus(state: 'busy' | 'done' | 'failed', text: string): void {
  byId('status').dataset.state = state;
  byId('status').textContent = text;
}

export function showFindings(image: ImageData, columns: string[], { svg, rows, found }: Findings): void {
  const canvas = Object.assign(byId<HTMLCanvasElement>('photo'), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  // The library escapes all text in its overlays.
  byId('overlay').innerHTML = svg;
  byId('table').replaceChildren(row('th', columns), ...rows.map((cells) => row('td', cells)));
  byId('json').textContent = JSON.stringify(found, null, 1);
  byId('findings').hidden = false;
}

function row(tag: 'th' | 'td', cells: string[]): HTMLElement {
  const element = document.createElement('tr');
  element.append(...cells.map((textContent) => Object.assign(document.createElement(tag), { textContent })));
  return element;
}
