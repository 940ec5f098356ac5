import * as library from 'orchard-vision';
import type { KernelShape, Mask, MaskInput } from 'orchard-vision';
import type { Contest, Context, PythonPeer, Values } from '../harness/case.js';

/** Peers get `mask`; the library gets `view`, which has the same pixels. */
export type MaskContest = (context: Context, mask: Mask, view: MaskInput) => Contest;

const MORPH = { erode: 0, dilate: 1, opening: 2, closing: 3, gradient: 4, topHat: 5, blackHat: 6 };

export function morph(name: keyof typeof MORPH, shape: KernelShape, side: number, suffix: '' | 'Gray' = '') {
  const contest: MaskContest = ({ cv, mat }, mask, view) => {
    const [kernel, operation, call] = [
      library.structuringElement(shape, side),
      MORPH[name],
      library[`${name}${suffix}`],
    ];
    const [source, element, out] = [mat(mask), mat(kernel), mat()];
    return {
      run: () => call(view, { kernel }),
      values: dataOf,
      peers: [
        {
          name: 'OpenCV.js',
          run: () => cv.morphologyEx(source, out, operation, element),
          values: () => out.data,
        },
        python('OpenCV', 'morph', { mask, kernel, operation }),
      ],
    };
  };
  return { [`${name}${suffix} ${side}×${side} ${shape}`]: contest };
}

/** The contours come in another order, so they are compared by their count and the sum of their coordinates. */
const findContours: MaskContest = ({ cv, mat, defer }, mask, view) => {
  const [source, hierarchy, found] = [mat(mask), mat(), new cv.MatVector()];
  defer(() => found.delete());
  const sumAt = (index: number): number => {
    const contour = found.get(index);
    const total = sum(contour.data32S);
    contour.delete();
    return total;
  };
  return {
    run: () => library.findContours(view),
    values: (contours: library.Contour[]) => [
      contours.length,
      sum(contours.map(({ points }) => sum(points.data))),
    ],
    peers: [
      {
        name: 'OpenCV.js',
        run: () => cv.findContours(source, found, hierarchy, cv.RETR_TREE, cv.CHAIN_APPROX_NONE),
        values: () => [found.size(), sum(Array.from({ length: found.size() }, (_, index) => sumAt(index)))],
      },
      python('OpenCV', 'contours', { mask }),
    ],
  };
};

const connectedComponents: MaskContest = ({ cv, mat }, mask, view) => {
  const [source, labels, stats, centroids] = [mat(mask), mat(), mat(), mat()];
  return {
    run: () => library.connectedComponents(view),
    values: ({ components }: library.Labelling) => Int32Array.from(components, ({ area }) => area).sort(),
    peers: [
      {
        name: 'OpenCV.js',
        run: () => cv.connectedComponentsWithStats(source, labels, stats, centroids, 8, cv.CV_32S),
        values: () => (stats.data32S as Int32Array).filter((_, at) => at > 4 && at % 5 === 4).sort(),
      },
      python('OpenCV', 'components', { mask }),
    ],
  };
};

const distanceTransform: MaskContest = ({ cv, mat }, mask, view) => {
  const [source, out] = [mat(mask), mat()];
  const run = () => cv.distanceTransform(source, out, cv.DIST_L2, cv.DIST_MASK_PRECISE);
  // OpenCV squares x in single precision, which is no longer exact beyond 4,096.
  const tolerance = mask.shape[1] > 4096 ? 1 : 0.001;
  return {
    run: () => library.distanceTransform(view),
    values: dataOf,
    peers: [
      { name: 'OpenCV.js', run, values: () => out.data32F, tolerance },
      { ...python('OpenCV', 'distance', { mask }), tolerance },
    ],
  };
};

/** Against scikit-image's quickest thinning, which gives other pixels: both must keep every hole. */
const skeletonize: MaskContest = (_, mask, view) => ({
  run: () => library.skeletonize(view),
  values: (skeleton: Mask) => [library.findContours(skeleton).filter(({ isHole }) => isHole).length],
  peers: [python('scikit-image', 'skeleton', { mask })],
});

const skeletonGraph: MaskContest = (_context, _mask, view) => ({
  run: () => library.skeletonGraph(view, { maxGap: 16 }),
  peers: [],
});

function cleaning(call: (mask: MaskInput) => Mask, peer: string): MaskContest {
  return (_, mask, view) => ({
    run: () => call(view),
    values: dataOf,
    peers: [python('scikit-image', peer, { mask })],
  });
}

const regionProperties: MaskContest = (_, mask, view) => ({
  run: () => library.regionProperties(view),
  values: (regions: library.Region[]) =>
    regions.flatMap(({ area, perimeter, eccentricity, solidity }) => [
      area,
      perimeter,
      eccentricity,
      solidity,
    ]),
  peers: [{ ...python('scikit-image', 'regions', { mask }), tolerance: 1e-6 }],
});

/** The peer is handed the parts' centres, which the library has to find. Nine pixels in ten must agree. */
const splitTouching: MaskContest = (_, mask, view) => {
  const agrees = (ours: Values, theirs: Values): boolean =>
    sum(Uint8Array.from(ours, (label, at) => Number(label !== theirs[at]))) < 0.1 * sum(mask.data);
  return {
    run: () => library.splitTouching(view),
    values: ({ labels }: library.Labelling) => labels.data,
    peers: [{ ...python('scikit-image', 'split', { parts: library.splitTouching(view).labels }), agrees }],
  };
};

/** Timed on every kind of input. */
export const MAIN_CONTESTS: Record<string, MaskContest> = {
  ...morph('erode', 'rect', 3),
  ...morph('opening', 'ellipse', 5),
  ...morph('closing', 'ellipse', 15),
  findContours,
  connectedComponents,
  distanceTransform,
  skeletonize,
  skeletonGraph,
};

/** Timed on blobs at each size. */
export const OTHER_CONTESTS: Record<string, MaskContest> = {
  ...morph('dilate', 'rect', 9),
  ...morph('gradient', 'cross', 3),
  ...morph('topHat', 'ellipse', 9),
  ...morph('blackHat', 'ellipse', 9),
  fillHoles: cleaning(library.fillHoles, 'fill_holes'),
  removeSmallObjects: cleaning((mask) => library.removeSmallObjects(mask, { minArea: 500 }), 'remove_small'),
  keepLargest: cleaning(library.keepLargest, 'keep_largest'),
  clearBorder: cleaning(library.clearBorder, 'clear_border'),
  regionProperties,
  splitTouching,
};

function python(name: PythonPeer['name'], call: string, args: PythonPeer['args']): PythonPeer {
  return { name, python: `morphology.${call}`, args };
}

function dataOf({ data }: { data: Values }): Values {
  return data;
}

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
