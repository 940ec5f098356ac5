import { A_TENTH } from './case.js';
import type { Row } from './measure.js';

/** How many times quicker the library is than a peer; against a tenth of the input, how many times slower. */
export function ratioOf({ ours, peers }: Row, peer: string): number {
  return peer === A_TENTH ? ours / peers[peer] : peers[peer] / ours;
}

/** One case as a line of the terminal. */
export function lineOf(row: Row): string {
  const ratios = Object.keys(row.peers).map(
    (peer) => `${rounded(ratioOf(row, peer))}× ${peer === A_TENTH ? 'the time of ' : ''}${peer}`,
  );
  return `${row.operation.padEnd(30)} ${row.input.padEnd(30)} ${rounded(row.ours).padStart(8)} ms   ${ratios.join(', ')}`;
}

export function rounded(value: number): string {
  return String(Number(value.toPrecision(value >= 10 ? 3 : 2)));
}
