export { ellipseEndpoints } from './endpoints.js';
export { fitEllipse } from './fit-ellipse.js';
export { fitMaskEllipse, type MaskEllipseFit, type MaskEllipseOptions } from './fit-mask-ellipse.js';
export { ellipseMaskIoU } from './mask-iou.js';
export type * from './types.js';
