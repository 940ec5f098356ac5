import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findContours, skeletonGraph, skeletonize } from '../../src/morphology/index.js';
import { grid } from '../support/grids.js';
import { blank, branches, maskOf, paintEllipse, paintStroke } from '../support/synthetic.js';
import { anyMask } from './masks.js';

const strokes = (width, ...paths) =>
  paths.reduce((mask, path) => paintStroke(mask, path, width), blank({ width: 120, height: 100 }));
const kindsOf = ({ nodes }) => nodes.map(({ kind }) => kind).sort();
const total = (edges, field) => edges.reduce((sum, edge) => sum + edge[field], 0);

/** What is wrong with a graph, whatever its options. */
function faultsOf({ nodes, edges }, mask) {
  const faults = [];
  const check = (holds, fault) => holds || faults.push(fault);
  const isAt = (point, node) => point.x === nodes[node].point.x && point.y === nodes[node].point.y;
  const ends = nodes.map(() => []);
  edges.forEach(({ from, to, path, widths, length, width, bridged }, index) => {
    [from, to].forEach((node) => ends[node].push(index));
    const steps = path.slice(1).map(({ x, y }, i) => Math.hypot(x - path[i].x, y - path[i].y));
    const hidden = steps.filter((_, i) => !mask.get(path[i + 1].y, path[i + 1].x));
    check(isAt(path[0], from) && isAt(path.at(-1), to), 'ends');
    check(steps.length > 0 && steps.every((step) => step >= 1 && step < 1.5), 'steps');
    check(Math.abs(steps.reduce((a, b) => a + b, 0) - length) < 1e-9, 'length');
    check(Math.abs(hidden.reduce((a, b) => a + b, 0) - bridged) < 1e-9, 'bridged');
    check(widths.length === path.length && [width, ...widths].every((w) => w > 0.4 && w < 200), 'widths');
  });
  nodes.forEach(({ kind, edges: own }, node) => {
    check(own.join() === ends[node].join(), 'edges of a node');
    check(kind === (['tip', 'tip', 'loop'][own.length] ?? 'fork'), 'kind');
    check(kind !== 'loop' || own[0] === own[1], 'loop');
  });
  return faults;
}

describe('skeletonGraph', () => {
  it('gives nothing for no foreground, and a lone tip for a dot', () => {
    expect(skeletonGraph(blank({ width: 0, height: 0 }))).toEqual({ nodes: [], edges: [] });
    expect(skeletonGraph(grid('... ...'), { maxGap: 5 })).toEqual({ nodes: [], edges: [] });
    expect(skeletonGraph(grid('... .#.')).nodes).toEqual([{ point: { x: 1, y: 1 }, kind: 'tip', edges: [] }]);
  });

  it('follows a line in order', () => {
    const { edges } = skeletonGraph(grid('##... ..#.. ...##'));
    expect(edges).toHaveLength(1);
    expect(edges[0].path.map(({ x, y }) => `${x},${y}`).join(' ')).toBe('0,0 1,0 2,1 3,2 4,2');
    expect(edges[0].length).toBeCloseTo(2 + 2 * Math.SQRT2);
  });

  it('finds the tips and the fork of a Y', () => {
    const graph = skeletonGraph(strokes(7, [60, 90, 60, 50, 20, 10], [60, 50, 100, 10]));
    expect(kindsOf(graph)).toEqual(['fork', 'tip', 'tip', 'tip']);
    const { x, y } = graph.nodes.find(({ kind }) => kind === 'fork').point;
    expect(Math.hypot(x - 60, y - 50)).toBeLessThan(3);
  });

  it('makes a ring one edge, and a ring on a stalk two', () => {
    const ring = maskOf(120, 100, (x, y) => Math.abs(Math.hypot(x - 50, y - 50) - 30) < 3);
    expect(skeletonGraph(ring)).toMatchObject({
      nodes: [{ kind: 'loop', edges: [0, 0] }],
      edges: [{ to: 0 }],
    });
    expect(kindsOf(skeletonGraph(paintStroke(ring, [80, 50, 115, 50], 6)))).toEqual(['fork', 'tip']);
  });

  it.each([1, 2, 3, 4, 9, 40])('measures a level band of %i px exactly', (width) => {
    const { edges } = skeletonGraph(maskOf(200, 50, (_, y) => y >= 5 && y < 5 + width));
    expect(edges.map((edge) => edge.width)).toEqual([width]);
  });

  it('measures a slanted stalk within a pixel', () => {
    const angles = fc.double({ min: 0, max: Math.PI, noNaN: true });
    fc.assert(
      fc.property(angles, fc.integer({ min: 2, max: 16 }), (angle, width) => {
        const [dx, dy] = [40 * Math.cos(angle), 40 * Math.sin(angle)];
        const { edges } = skeletonGraph(strokes(width, [60.3 - dx, 50.2 - dy, 60.3 + dx, 50.2 + dy]));
        expect(edges).toHaveLength(1);
        expect(Math.abs(edges[0].width - width)).toBeLessThanOrEqual(1);
      }),
    );
  });

  it('prunes the spur of a bump and keeps a twig', () => {
    const mask = paintStroke(strokes(12, [10, 50, 110, 50]), [40, 50, 40, 41], 1);
    paintStroke(mask, [80, 50, 80, 20], 3);
    const counts = [0, undefined, 1000].map((minSpurLength) => skeletonGraph(mask, { minSpurLength }).edges);
    expect(counts.map((edges) => edges.length)).toEqual([5, 3, 1]);
  });

  it('bridges a stalk that a leaf hides, if the gap is short enough', () => {
    const mask = paintEllipse(strokes(6, [10, 20, 110, 80]), { x: 60, y: 50 }, 7, 7, 0, 0);
    expect(skeletonGraph(mask, { maxGap: 10 }).edges).toHaveLength(2);
    const { edges } = skeletonGraph(mask, { maxGap: 20 });
    expect(edges).toHaveLength(1);
    expect(Math.abs(edges[0].bridged - 14)).toBeLessThan(3);
    expect(Math.abs(edges[0].width - 6)).toBeLessThan(1);
  });

  it('bridges a tip to the stalk that it points at', () => {
    const graph = skeletonGraph(strokes(6, [10, 20, 110, 20], [60, 36, 60, 90]), { maxGap: 15 });
    expect(kindsOf(graph)).toEqual(['fork', 'tip', 'tip', 'tip']);
  });

  it('leaves stalks that end side by side apart', () => {
    const { edges } = skeletonGraph(strokes(4, [10, 40, 100, 40], [10, 50, 100, 50]), { maxGap: 30 });
    expect([edges.length, total(edges, 'bridged')]).toEqual([2, 0]);
  });

  it('builds no bridge from a speck', () => {
    const mask = paintStroke(strokes(6, [10, 20, 110, 20]), [60, 38, 60, 40], 1);
    expect(total(skeletonGraph(mask, { maxGap: 20 }).edges, 'bridged')).toBe(0);
  });

  it('refuses a search of every dash from every other', () => {
    const dashes = maskOf(400, 400, (x, y) => y % 2 && x % 4);
    expect(() => skeletonGraph(dashes, { maxGap: 400 })).toThrow(/too far to search from 40000 tips/);
  });

  it('covers the skeleton when nothing is pruned', () => {
    fc.assert(
      fc.property(anyMask, (mask) => {
        const { nodes, edges } = skeletonGraph(mask, { minSpurLength: 0 });
        const covered = blank({ width: mask.shape[1], height: mask.shape[0] });
        const points = [...nodes.map(({ point }) => point), ...edges.flatMap(({ path }) => path)];
        points.forEach(({ x, y }) => covered.set(y, x, 1));
        return covered.data.join() === skeletonize(mask).data.join();
      }),
    );
  });

  it('keeps objects minus holes as nodes minus edges, however much is pruned', () => {
    fc.assert(
      fc.property(anyMask, fc.constantFrom(0, undefined, 1000), (mask, minSpurLength) => {
        const { nodes, edges } = skeletonGraph(mask, { minSpurLength });
        const euler = findContours(mask).reduce((sum, { isHole }) => sum + (isHole ? -1 : 1), 0);
        return nodes.length - edges.length === euler;
      }),
      { numRuns: 400 },
    );
  });

  it('is well formed with any options', () => {
    const trees = fc.integer().map((seed) => branches({ width: 130, height: 90 }, seed));
    const options = fc.record({ minSpurLength: fc.nat(30), maxGap: fc.nat(30) }, { requiredKeys: [] });
    fc.assert(
      fc.property(fc.oneof({ arbitrary: anyMask, weight: 9 }, trees), options, (mask, options) => {
        expect(faultsOf(skeletonGraph(mask, options), mask)).toEqual([]);
      }),
      { numRuns: 400 },
    );
  });
});
