import { checkOptions } from '../../core/checks.js';
import { element, escapeXml } from '../../draw/svg.js';
import { sum } from '../../metrics/statistics.js';
import { tablesOf, type Table } from '../tables.js';
import type { Evaluation } from '../types.js';
import { chartsOf } from './charts.js';
import { galleryOf } from './gallery.js';
import { STYLE } from './style.js';

/** Options of `renderReport`. */
export interface ReportOptions {
  /** @default 'Evaluation' */
  title?: string;
  /**
   * A `data:` URL of the photo of each of `evaluation.worst`, upright and of any size. The page loads no other URL.
   * @default the shapes are drawn on grey
   */
  pictures?: readonly (string | undefined)[];
}

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** An evaluation as one HTML page that has no script and needs no other file. */
export function renderReport(evaluation: Evaluation, options: ReportOptions = {}): string {
  const { title = 'Evaluation', pictures = [] } = checkOptions(options);
  const { notes, worst } = evaluation;
  const section = (heading: string, ...content: string[]): string =>
    element('section', {}, element('h2', {}, heading), ...content);
  const body = [
    element('h1', {}, escapeXml(title)),
    element('ul', {}, ...notes.map((note) => element('li', {}, escapeXml(note)))),
    section(
      'Figures',
      element(
        'div',
        { class: 'tables' },
        ...tablesOf(evaluation).map((table) => htmlTable(table)),
        confusionTable(evaluation),
      ),
    ),
    section('Curves and errors', element('div', { class: 'charts' }, ...chartsOf(evaluation))),
    worst.length === 0
      ? ''
      : section(
          'Worst photos',
          element('p', {}, 'Labels are on the left, predictions on the right.'),
          galleryOf(worst, pictures),
        ),
  ];
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    element('title', {}, escapeXml(title)),
    element('style', {}, STYLE),
    ...body,
    '</html>\n',
  ].join('\n');
}

function confusionTable({ confusion: { classes, counts }, segmentation }: Evaluation): string {
  const totals = counts.map((row) => sum(row) || 1);
  const table = {
    title: `Confusion, in ${segmentation ? 'pixels' : 'objects'}`,
    rows: [['True ↓ Predicted →', ...classes], ...counts.map((row, id) => [classes[id], ...row.map(String)])],
  };
  return htmlTable(table, (row, column) => {
    const strength = (0.55 * counts[row][column]) / totals[row];
    return `background:rgb(${row === column ? '0 114 178' : '213 94 0'}/${strength.toFixed(2)})`;
  });
}

function htmlTable(
  { title, rows: [header, ...rows] }: Table,
  styleOf?: (row: number, column: number) => string,
): string {
  const head = element('tr', {}, ...header.map((text) => element('th', {}, escapeXml(text))));
  const body = rows.map(([name, ...values], row) =>
    element(
      'tr',
      {},
      element('td', {}, escapeXml(name)),
      ...values.map((text, column) => element('td', { style: styleOf?.(row, column) }, escapeXml(text))),
    ),
  );
  return element(
    'div',
    { class: 'scroll' },
    element('table', {}, element('caption', {}, escapeXml(title)), head, ...body),
  );
}
