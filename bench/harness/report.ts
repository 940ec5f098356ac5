import { A_TENTH } from './case.js';
import type { Row } from './measure.js';

/** One case as a line of the terminal. */
export function lineOf({ operation, input, ours, peers }: Row): string {
  const ratios = Object.entries(peers).map(([name, time]) =>
    name === A_TENTH ? `${rounded(ours / time)}× the time of ${name}` : `${rounded(time / ours)}× ${name}`,
  );
  return `${operation.padEnd(30)} ${input.padEnd(30)} ${rounded(ours).padStart(8)} ms   ${ratios.join(', ')}`;
}

function rounded(value: number): string {
  return value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 10 ? 3 : 2);
}
