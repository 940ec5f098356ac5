import { createRequire } from 'node:module';

/** OpenCV.js, the live reference. Required, not imported: its export is a promise, which trips Vitest's loader. */
export const cv = await createRequire(import.meta.url)('@techstark/opencv-js');

/** Runs OpenCV on copies of byte arrays. `use` gets an output matrix first; all are freed afterwards. */
export function withMats(arrays, use) {
  const inputs = arrays.map(({ data, shape }) => cv.matFromArray(shape[0], shape[1], cv.CV_8U, data));
  const mats = [new cv.Mat(), ...inputs];
  try {
    return use(...mats);
  } finally {
    mats.forEach((mat) => mat.delete());
  }
}
