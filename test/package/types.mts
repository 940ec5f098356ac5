import { fitEllipse, type Ellipse } from 'orchard-vision';
import { erode } from 'orchard-vision/morphology';
import { loadLitchiPipeline } from 'orchard-vision/node';

const fit = fitEllipse([]);
export const ellipse: Ellipse | undefined = fit.ok ? fit.ellipse : undefined;
export const pixel: number = erode({ data: new Uint8Array(1), shape: [1, 1] }).get(0, 0);
// @ts-expect-error Fails only if the types resolve to more than `any`.
export const wrong: string = loadLitchiPipeline();
