import * as vision from 'orchard-vision';
import type { Ellipse, EllipseFit, Result } from 'orchard-vision';
import { blobs, checkerboard, noise, spiral } from '../../test/support/synthetic.js';
import { A_TENTH, type Case } from '../harness/case.js';
import { fruitContour, fruitMask } from '../inputs/fruit-contour.js';

type Fit = Result<EllipseFit>;

const numbersOf = ({ center, semiMajor, semiMinor }: Ellipse) => [center.x, center.y, semiMajor, semiMinor];
const values = (fit: Fit) => (fit.ok ? numbersOf(fit.ellipse) : []);
/** On a contour twice as long, OpenCV's direct fit silently gives way to its default one. */
const SIDES = [48, 224, 1024];

const pointFits = SIDES.map((side): Case<Fit> => ({
  operation: 'fitEllipse',
  input: `contour of a ${side} px fruit`,
  setUp({ seed, cv, defer }) {
    const points = fruitContour(side, seed);
    const source = cv.matFromArray(points.shape[0], 1, cv.CV_32SC2, points.data);
    defer(() => source.delete());
    const run = () => cv.fitEllipseDirect(source);
    return {
      run: () => vision.fitEllipse(points),
      values,
      peers: [
        {
          name: 'OpenCV.js',
          run,
          values: () => numbersOf(vision.ellipseFromRotatedRect(run())),
          tolerance: 0.01,
        },
        { name: 'OpenCV', python: 'ellipse.fit', args: { points }, tolerance: 0.01 },
      ],
    };
  },
}));

/** The peers clean, trace and fit, but score no IoU. They fit pixel centres, half a pixel inside the outline. */
const maskFits = [224, 512].map((side): Case<Fit> => ({
  operation: 'fitMaskEllipse',
  input: `${side}×${side} fruit`,
  setUp({ seed, cv, mat }) {
    const mask = fruitMask(side, seed);
    const [source, kernel, clean, hierarchy] = [
      mat(mask),
      mat(vision.structuringElement('rect', 3)),
      mat(),
      mat(),
    ];
    const run = () => {
      const contours = new cv.MatVector();
      cv.morphologyEx(source, clean, cv.MORPH_OPEN, kernel);
      cv.morphologyEx(clean, clean, cv.MORPH_CLOSE, kernel);
      cv.findContours(clean, contours, hierarchy, cv.RETR_EXTERNAL, cv.CHAIN_APPROX_NONE);
      const contour = contours.get(0);
      const rect = cv.fitEllipseDirect(contour);
      contour.delete();
      contours.delete();
      return rect;
    };
    return {
      run: () => vision.fitMaskEllipse(mask),
      values,
      peers: [
        {
          name: 'OpenCV.js',
          run,
          values: () => numbersOf(vision.ellipseFromRotatedRect(run())),
          tolerance: 1.5,
        },
        { name: 'OpenCV', python: 'ellipse.fit_mask', args: { mask }, tolerance: 1.5 },
      ],
    };
  },
}));

const pointScaling = (['fitEllipse', 'fitEllipseRobust'] as const).map((operation): Case => ({
  operation,
  input: 'contour of a 2240 px fruit',
  setUp({ seed }) {
    const [large, small] = [fruitContour(2240, seed), fruitContour(224, seed)];
    return {
      run: () => vision[operation](large),
      peers: [{ name: A_TENTH, run: () => vision[operation](small) }],
    };
  },
}));

const patterns = {
  blobs: (size: vision.Size, seed: number) => blobs(size, seed, 10),
  noise,
  checkerboard,
  spiral,
};

const maskScaling = Object.entries(patterns).map(([name, pattern]): Case => ({
  operation: 'fitMaskEllipse',
  input: `1012×1012 ${name}`,
  setUp({ seed }) {
    const [large, small] = [1012, 320].map((side) => pattern({ width: side, height: side }, seed));
    return {
      run: () => vision.fitMaskEllipse(large),
      peers: [{ name: A_TENTH, run: () => vision.fitMaskEllipse(small) }],
    };
  },
}));

export default [...pointFits, ...maskFits, ...pointScaling, ...maskScaling];
