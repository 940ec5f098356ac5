import { chainLength, chainsFromTips } from './chains.js';
import type { PixelGraph } from './pixel-graph.js';

/**
 * Removes the chains from a tip to a fork that are shorter than `minLengthAt` that fork, which is at most
 * `longest`. The shortest go first and a fork keeps two chains, so a stalk with a frayed end keeps its length and
 * no object vanishes.
 */
export function pruneSpurs(graph: PixelGraph, minLengthAt: (fork: number) => number, longest: number): void {
  for (;;) {
    const spurs = chainsFromTips(graph, longest)
      .map((chain) => ({ chain, fork: chain[chain.length - 1], length: chainLength(graph, chain) }))
      .filter(({ fork, length }) => graph.degrees[fork] > 2 && length < minLengthAt(fork))
      .sort((a, b) => a.length - b.length);
    if (spurs.length === 0) return;
    for (const { chain, fork } of spurs) {
      if (graph.degrees[fork] > 2) chain.slice(0, -1).forEach((pixel) => graph.remove(pixel));
    }
  }
}
