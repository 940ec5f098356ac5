import { element, escapeXml, round } from '../../draw/svg.js';
import type { Evaluation, Histogram } from '../types.js';

/** Told apart with any kind of colour vision (Okabe and Ito). */
const COLORS = ['#0072b2', '#d55e00', '#009e73', '#cc79a7', '#e69f00', '#56b4e9', '#8c8c8c'];
const DASHES = [undefined, '6 3', '2 3'];
const PLOT = { left: 46, top: 10, width: 300, height: 190 };
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];

interface Axis {
  label: string;
  max: number;
}

/** Every chart of an evaluation, as HTML. */
export function chartsOf({ detection, classes, errorsByScore, histograms }: Evaluation): string[] {
  const curves = (detection?.perClass ?? []).filter(({ curve }) => curve.length > 0);
  const rates = errorsByScore?.curve ?? [];
  const charts = [];
  if (curves.length > 0) {
    const lines = curves.map(({ curve }, i) =>
      polyline(
        curve.map((precision, step) => [step / 100, precision]),
        i,
      ),
    );
    const legend = curves.map(({ classId }, i) => {
      const sample = element(
        'svg',
        { width: 22, height: 8 },
        element('path', { d: 'M0 4H22', ...strokeOf(i) }),
      );
      return element('span', {}, sample, ` ${escapeXml(classes[classId])}`);
    });
    charts.push(
      chart(
        'Precision and recall at IoU 0.5',
        { label: 'Recall', max: 1 },
        { label: 'Precision', max: 1 },
        lines,
        legend,
      ),
    );
  }
  if (rates.length > 0) {
    const max = niceMax(100 * Math.max(...rates.map(({ errorRate }) => errorRate))) / 100;
    const line = polyline(
      rates.map(({ kept, errorRate }) => [kept, errorRate / max]),
      0,
    );
    charts.push(
      chart(
        'Errors by score',
        { label: 'Share of results kept, best score first', max: 1 },
        { label: 'Share wrong', max },
        [line],
      ),
    );
  }
  return [...charts, ...histograms.filter(({ counts }) => counts.some(Boolean)).map(histogramChart)];
}

function histogramChart({ label, unit, max, counts }: Histogram): string {
  const top = niceMax(Math.max(...counts));
  const bars = counts.map((count, bin) => {
    const [x, y] = place([bin / counts.length, count / top]);
    const size = { width: PLOT.width / counts.length - 1, height: (PLOT.height * count) / top };
    return element('rect', { x, y, ...size, fill: COLORS[0] }, element('title', {}, `${count}`));
  });
  return chart(
    label,
    { label: unit === 'fraction' ? 'Value' : 'Degrees', max },
    { label: 'Count', max: top },
    bars,
  );
}

function chart(title: string, x: Axis, y: Axis, marks: string[], legend: string[] = []): string {
  const { left, top, width, height } = PLOT;
  const text = (attributes: object, content: string | number) =>
    element('text', { ...attributes }, escapeXml(`${content}`));
  const axes = TICKS.flatMap((share) => {
    const [across, down] = place([share, share]);
    return [
      element('path', { d: `M${left} ${down}h${width}`, class: 'grid' }),
      text({ x: left - 5, y: down + 4, 'text-anchor': 'end' }, round(share * y.max)),
      text({ x: across, y: top + height + 15, 'text-anchor': 'middle' }, round(share * x.max)),
    ];
  });
  const labels = [
    text({ x: left + width / 2, y: top + height + 32, 'text-anchor': 'middle' }, x.label),
    text({ transform: `translate(11 ${top + height / 2}) rotate(-90)`, 'text-anchor': 'middle' }, y.label),
  ];
  const svg = element(
    'svg',
    { viewBox: '0 0 360 240', role: 'img', 'aria-label': title },
    ...axes,
    ...labels,
    ...marks,
  );
  return element(
    'figure',
    { class: 'chart' },
    element('figcaption', {}, escapeXml(title)),
    svg,
    element('p', { class: 'legend' }, ...legend),
  );
}

function polyline(shares: number[][], series: number): string {
  return element('polyline', {
    points: shares.map((share) => place(share).join()).join(' '),
    fill: 'none',
    ...strokeOf(series),
  });
}

function strokeOf(series: number) {
  const dash = DASHES[Math.floor(series / COLORS.length) % DASHES.length];
  return { stroke: COLORS[series % COLORS.length], 'stroke-width': 2, 'stroke-dasharray': dash };
}

/** From shares of both axes to the picture. */
function place([x, y]: number[]): number[] {
  return [round(PLOT.left + x * PLOT.width), round(PLOT.top + (1 - y) * PLOT.height)];
}

/** The least round number, of at least 5, whose fifths are whole and that is not below `value`. */
function niceMax(value: number): number {
  const step = 5 * 10 ** Math.max(0, Math.floor(Math.log10(value / 5)));
  return Math.max(5, Math.ceil(value / step) * step);
}
