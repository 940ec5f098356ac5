import type { PixelGraph } from './pixel-graph.js';

/** The pixels from `start`, through its link in `slot`, to the next tip or fork, or round a ring to `start`. */
function chainFrom(graph: PixelGraph, start: number, slot: number, maxSteps = Infinity): number[] {
  const chain = [start, graph.neighbor(start, slot)];
  for (let last = 1; last < maxSteps && graph.degrees[chain[last]] === 2 && chain[last] !== start; last++) {
    chain.push(graph.after(chain[last - 1], chain[last]));
  }
  return chain;
}

/** The chain from each tip inwards, cut off after `maxSteps`. */
export function chainsFromTips(graph: PixelGraph, maxSteps: number): number[][] {
  const chains: number[][] = [];
  for (let tip = graph.degrees.indexOf(1); tip >= 0; tip = graph.degrees.indexOf(1, tip + 1)) {
    chains.push(chainFrom(graph, tip, 0, maxSteps));
  }
  return chains;
}

/** Every chain once: first those between tips and forks, then the plain rings. */
export function allChains(graph: PixelGraph): number[][] {
  const { degrees } = graph;
  const chains: number[][] = [];
  const isTaken = new Uint8Array(degrees.length);
  const take = (start: number, slot: number): void => {
    const chain = chainFrom(graph, start, slot);
    for (const pixel of chain) isTaken[pixel] = 1;
    chains.push(chain);
  };
  for (let pixel = 0; pixel < degrees.length; pixel++) {
    if (degrees[pixel] === 2) continue;
    for (let slot = 0; slot < degrees[pixel]; slot++) {
      const next = graph.neighbor(pixel, slot);
      if (degrees[next] === 2 ? !isTaken[next] : next > pixel) take(pixel, slot);
    }
  }
  for (let pixel = 0; pixel < degrees.length; pixel++) {
    if (degrees[pixel] === 2 && !isTaken[pixel]) take(pixel, 0);
  }
  return chains;
}

export function chainLength(graph: PixelGraph, chain: readonly number[]): number {
  let length = 0;
  for (let i = 1; i < chain.length; i++) length += graph.distance(chain[i - 1], chain[i]);
  return length;
}
