export { calibrateEyeToHand, type Calibration } from './calibrate.js';
export { backProject, projectPoint, scaleCamera } from './camera.js';
export { parseCameraInfo, type CameraInfoOptions } from './camera-info.js';
export { composeTransforms, invertTransform, transformPoint } from './rigid-transform.js';
export type * from './types.js';
