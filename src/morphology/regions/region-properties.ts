import { invalidArgument } from '../../core/errors.js';
import { dense } from '../../core/grid.js';
import { checkLimit } from '../../core/limits.js';
import type { ArrayView, MaskInput } from '../../core/types.js';
import { checkView } from '../../core/view.js';
import { axisAngle } from '../../geometry/vector.js';
import { centralMoments } from './central-moments.js';
import { convexAreas } from './convex-areas.js';
import { objectsOf, type ConnectivityOptions, type LabelledRuns } from './label-runs.js';
import { measureComponents, type Component } from './measure-components.js';
import { perimetersOf } from './perimeters.js';
import { runsOfLabels } from './runs-of-labels.js';

/** The size and shape of one object. Lengths are in pixels. */
export interface Region extends Component {
  /** The length of its borders, those of holes included, by Crofton's formula in four directions. */
  perimeter: number;
  /** Of its long axis, in radians from +x towards +y, in [0, π). It is 0 if no axis is longer. */
  orientation: number;
  /** The full long axis of the ellipse that has the same second moments. */
  majorAxisLength: number;
  /** The full short axis of that ellipse. */
  minorAxisLength: number;
  /** Of that ellipse: 0 for a disc or a lone pixel, 1 for a line. */
  eccentricity: number;
  /** Its share of the pixels of its convex hull: 1 if it is convex, less for a dented or double fruit. */
  solidity: number;
}

/**
 * Measures each object of a mask, in the order of `connectedComponents`, by the definitions of scikit-image's
 * `regionprops`. It also takes `{ labels }`, such as the result of `splitTouching`, in which objects may touch.
 */
export function regionProperties(
  source: MaskInput | { labels: ArrayView<Int32Array> },
  options: ConnectivityOptions = {},
): Region[] {
  const isLabelled = typeof source === 'object' && source !== null && 'labels' in source;
  const runs = isLabelled ? checkedLabels(source.labels) : objectsOf(source, options);
  const components = measureComponents(runs);
  const missing = components.findIndex(({ area }) => area === 0);
  if (missing >= 0)
    throw invalidArgument('labels', `pixels of each label from 1 to ${runs.count}`, `no ${missing + 1}`);
  const moments = centralMoments(runs, components);
  const perimeters = perimetersOf(runs);
  const hulls = convexAreas(runs, components);
  return components.map(({ area, box, centroid }, object) => {
    const xx = moments[3 * object] / area;
    const xy = moments[3 * object + 1] / area;
    const yy = moments[3 * object + 2] / area;
    const spread = Math.sqrt(((xx - yy) / 2) ** 2 + xy ** 2);
    const major = (xx + yy) / 2 + spread;
    const minor = Math.max(major - 2 * spread, 0);
    return {
      area,
      box,
      centroid,
      perimeter: perimeters[object],
      orientation: axisAngle(Math.atan2(2 * xy, xx - yy) / 2),
      majorAxisLength: 4 * Math.sqrt(major),
      minorAxisLength: 4 * Math.sqrt(minor),
      eccentricity: major === 0 ? 0 : Math.sqrt(1 - minor / major),
      solidity: area / hulls[object],
    };
  });
}

function checkedLabels(labels: ArrayView<Int32Array>): LabelledRuns {
  const expected = 'a [height, width] Int32Array';
  const view = checkView('labels', labels, [2], expected);
  if (view.data[Symbol.toStringTag] !== 'Int32Array') throw invalidArgument('labels', expected, labels);
  const [height, width] = view.shape;
  checkLimit('labels', width * height, 'pixels');
  return runsOfLabels({ data: dense(view, Int32Array), width, height });
}
