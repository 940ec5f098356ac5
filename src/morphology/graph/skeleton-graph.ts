import { checkNumber, checkOptions } from '../../core/checks.js';
import { median } from '../../core/median.js';
import type { MaskInput } from '../../core/types.js';
import { maskBits } from '../bits.js';
import { runsOf } from '../runs.js';
import { thin } from '../skeletonize.js';
import { bridgeGaps } from './bridge-gaps.js';
import { allChains } from './chains.js';
import { crossing } from './crossing.js';
import { PixelGraph } from './pixel-graph.js';
import { pruneSpurs } from './prune-spurs.js';
import type { Stalks } from './stalks.js';
import type { SkeletonEdge, SkeletonGraph, SkeletonGraphOptions, SkeletonNode } from './types.js';
import { measureWidths } from './widths.js';

const MAX_GAP = 4096;

/**
 * The centre lines of a mask as a graph of tips and forks, with each edge's path, length and width. Pass the
 * mask itself, not its skeleton: the widths are measured on it. Spurs are pruned before and after gaps are bridged.
 */
export function skeletonGraph(mask: MaskInput, options: SkeletonGraphOptions = {}): SkeletonGraph {
  const { minSpurLength, maxGap = 0 } = checkOptions(options);
  if (minSpurLength !== undefined) checkNumber('minSpurLength', minSpurLength, 0);
  checkNumber('maxGap', maxGap, 0, MAX_GAP);
  const bits = maskBits(mask);
  const graph = new PixelGraph(runsOf(thin({ ...bits, words: bits.words.slice() })));
  const widths = measureWidths(graph, bits);
  let widest = 0;
  for (let pixel = 0; pixel < widths.length; pixel++) widest = Math.max(widest, widths[pixel]);
  const stalks = { graph, mask: bits, widths, widest };
  const prune = (): void =>
    pruneSpurs(graph, (fork) => minSpurLength ?? widths[fork], minSpurLength ?? widest);
  prune();
  if (maxGap > 0) {
    bridgeGaps(stalks, maxGap);
    // A bridge that lands beside a tip makes a spur of it.
    prune();
  }
  return describe(stalks);
}

function describe(stalks: Stalks): SkeletonGraph {
  const { graph } = stalks;
  const nodes: SkeletonNode[] = [];
  const nodeOfPixel = new Int32Array(graph.degrees.length).fill(-1);
  const nodeAt = (pixel: number): number => {
    if (nodeOfPixel[pixel] < 0) {
      const degree = graph.degrees[pixel];
      const kind = degree < 2 ? 'tip' : degree === 2 ? 'loop' : 'fork';
      nodeOfPixel[pixel] = nodes.push({ point: graph.point(pixel), kind, edges: [] }) - 1;
    }
    return nodeOfPixel[pixel];
  };
  for (let pixel = 0; pixel < nodeOfPixel.length; pixel++) {
    if (graph.degrees[pixel] >= 0 && graph.degrees[pixel] !== 2) nodeAt(pixel);
  }
  const edges = allChains(graph).map((chain, index) => {
    const from = nodeAt(chain[0]);
    const to = nodeAt(chain[chain.length - 1]);
    nodes[from].edges.push(index);
    nodes[to].edges.push(index);
    return edgeAlong(stalks, chain, from, to);
  });
  return { nodes, edges };
}

function edgeAlong(stalks: Stalks, chain: number[], from: number, to: number): SkeletonEdge {
  const { graph, mask } = stalks;
  const path = [graph.point(chain[0])];
  const widths = [stalks.widths[chain[0]]];
  let bridged = 0;
  for (let i = 1; i < chain.length; i++) {
    const point = graph.point(chain[i]);
    const width = stalks.widths[chain[i]];
    const last = path[path.length - 1];
    if (Math.abs(point.x - last.x) > 1 || Math.abs(point.y - last.y) > 1) {
      const bridge = crossing(mask, last, point);
      const before = stalks.widths[chain[i - 1]];
      for (let step = 1; step < bridge.path.length; step++) {
        path.push(bridge.path[step - 1]);
        widths.push(before + ((width - before) * step) / bridge.path.length);
      }
      bridged += bridge.gap;
    }
    path.push(point);
    widths.push(width);
  }
  let length = 0;
  for (let i = 1; i < path.length; i++) {
    length += path[i].x !== path[i - 1].x && path[i].y !== path[i - 1].y ? Math.SQRT2 : 1;
  }
  return { from, to, path, widths, length, width: median(widths), bridged };
}
