import { connectedComponents, skeletonGraph } from '../../../src/morphology/index.js';
import { blobs, branches } from '../../../test/support/synthetic.js';
import { COLORS, dot, labelPanel, line, maskPanel, saveFigure } from '../figure.js';

const size = { width: 240, height: 180 };
const mask = branches(size, 3);
const { nodes, edges } = skeletonGraph(mask);
saveFigure('morphology-graph', [
  labelPanel('connectedComponents', connectedComponents(blobs(size, 1)).labels),
  maskPanel(
    'skeletonGraph',
    mask,
    ...edges.map(({ path }) => line(path)),
    ...nodes.map(({ point }) => dot(point, 2, COLORS[1])),
  ),
]);
