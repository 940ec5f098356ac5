import { opening, structuringElement } from 'orchard-vision';
import { blobs } from '../../test/support/synthetic.js';
import { SIZES, sizeName, type Case } from '../harness/case.js';

const cases: Case<ReturnType<typeof opening>>[] = SIZES.map((size) => ({
  operation: 'opening 5×5',
  input: `${sizeName(size)} blobs`,
  setUp({ seed, cv, mat }) {
    const [mask, kernel] = [blobs(size, seed), structuringElement('ellipse', 5)];
    const [source, element, out] = [mat(mask), mat(kernel), mat()];
    return {
      run: () => opening(mask, { kernel }),
      values: (result) => result.data,
      peers: [
        {
          name: 'OpenCV.js',
          run: () => cv.morphologyEx(source, out, cv.MORPH_OPEN, element),
          values: () => out.data,
        },
        { name: 'OpenCV', python: 'morphology.morph', args: { mask, kernel, operation: cv.MORPH_OPEN } },
      ],
    };
  },
}));

export default cases;
