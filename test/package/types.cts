import { nms, type Detection } from 'orchard-vision';
import { readImage } from 'orchard-vision/node';

export const kept: Detection[] = nms([]);
// @ts-expect-error Fails only if the types resolve to more than `any`.
export const wrong: string = readImage('photo.jpg');
