import { createRequire } from 'node:module';

/** OpenCV.js, the live reference. Required, not imported: its export is a promise, which trips Vitest's loader. */
export const cv = await createRequire(import.meta.url)('@techstark/opencv-js');
