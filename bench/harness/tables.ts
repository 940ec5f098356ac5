import { A_TENTH } from './case.js';
import type { Row } from './measure.js';
import { ratioOf, rounded } from './report.js';

export interface StoredRow extends Row {
  platform: 'Node' | 'Chromium';
  /** The engine's version, the processor and the seed. */
  setting: string;
}

const PAPER_NETWORK = "the paper's network";
const MASK_FOLDERS = ['morphology', 'predicted'];

const isCore = ({ folder, operation }: Row): boolean =>
  MASK_FOLDERS.includes(folder) || /^fit/.test(operation);

/** The Markdown of each generated part of docs/performance.md. */
export function sectionsOf(rows: StoredRow[]): Record<string, string> {
  const node = rows.filter(({ platform }) => platform === 'Node');
  const chromium = rows.filter(({ platform }) => platform === 'Chromium');
  const named = (pattern: RegExp): Row[] => node.filter(({ operation }) => pattern.test(operation));
  const timed = node.filter(({ peers }) => !(A_TENTH in peers));
  const byFolder = groupsOf(timed, ({ folder }) => (MASK_FOLDERS.includes(folder) ? 'morphology' : folder));
  return {
    setting: groupsOf(rows, ({ platform, setting }) => `- ${platform} ${setting}`)
      .map(([line]) => line)
      .join('\n'),
    targets: table(
      ['Operations', 'Peer', 'Goal', 'Measured', 'At least 2×'],
      [
        target('All that the peer has, in Node', node, 'OpenCV.js', 5),
        target('All that the peer has, in Chromium', chromium, 'OpenCV.js', 5),
        target('Morphology, contours, components, distance, ellipse fit', node.filter(isCore), 'OpenCV', 2),
        target(
          'The same without grey images',
          node.filter((row) => isCore(row) && !/Gray/.test(row.operation)),
          'OpenCV',
          2,
        ),
        target('Skeleton', named(/^skeletonize/), 'scikit-image', 10),
        target('NMS', node, 'torchvision', 2),
        target('COCO AP', node, 'pycocotools', 10),
        target('Litchi pipeline', named(/^litchi pipeline/), PAPER_NETWORK, 25),
        target('Dragon fruit pipeline', named(/^dragon fruit pipeline/), PAPER_NETWORK, 15),
        target('Litchi, outside the network', named(/^litchi, outside/), PAPER_NETWORK, 100),
        target('Dragon fruit, outside the networks', named(/^dragon fruit, outside/), PAPER_NETWORK, 100),
      ].flat(),
    ),
    operations: byFolder
      .map(([folder, group]) => `### ${folder}\n\n${operationTable(group, chromium)}`)
      .join('\n\n'),
    scaling: table(
      ['Operation', 'Worst growth in time', 'On'],
      byOperation(node, A_TENTH).map(([operation, group]) => {
        const [worst] = group.toSorted((a, b) => ratioOf(b, A_TENTH) - ratioOf(a, A_TENTH));
        return [operation, `${rounded(ratioOf(worst, A_TENTH))}×`, worst.input.replace('scaling, ', '')];
      }),
    ),
  };
}

/** Each operation counts once, however many inputs it has. */
function target(name: string, rows: Row[], peer: string, goal: number): string[][] {
  const means = byOperation(rows, peer).map(([, group]) =>
    geometricMean(group.map((row) => ratioOf(row, peer))),
  );
  if (means.length === 0) return [];
  const mean = geometricMean(means);
  const doubled = `${means.filter((each) => each >= 2).length} of ${means.length}`;
  return [[name, peer, `${goal}×`, `**${rounded(mean)}×**${mean < goal ? ', short' : ''}`, doubled]];
}

function operationTable(rows: Row[], chromium: Row[]): string {
  const operations = groupsOf(rows, ({ operation }) => operation);
  const peers = [...new Set(rows.flatMap((row) => Object.keys(row.peers)))];
  const columns = [
    ...peers.map((peer) => ({ title: peer, peer, source: rows })),
    { title: 'OpenCV.js in Chromium', peer: 'OpenCV.js', source: chromium },
  ]
    .map(({ title, peer, source }) => ({
      title,
      cells: operations.map(([name]) => ratioCell(source, name, peer)),
    }))
    .filter(({ cells }) => cells.some(Boolean));
  return table(
    ['Operation', 'Time, ms', ...columns.map(({ title }) => title)],
    operations.map(([operation, group], index) => {
      const times = group.map(({ ours }) => ours);
      const range = new Set([Math.min(...times), Math.max(...times)].map(rounded));
      return [operation, [...range].join(' to '), ...columns.map(({ cells }) => cells[index])];
    }),
  );
}

function ratioCell(rows: Row[], operation: string, peer: string): string {
  const ratios = rows
    .filter((row) => row.operation === operation && peer in row.peers)
    .map((row) => ratioOf(row, peer));
  if (ratios.length === 0) return '';
  return `${rounded(geometricMean(ratios))}×${ratios.length > 1 ? ` (${rounded(Math.min(...ratios))})` : ''}`;
}

function byOperation(rows: Row[], peer: string): [string, Row[]][] {
  return groupsOf(
    rows.filter(({ peers }) => peer in peers),
    ({ operation }) => operation,
  );
}

function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
