import { checkNumber, checkPoint, checkSize } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import type { Point, Size } from '../../core/types.js';
import { centerToEdge, edgeToCenter } from '../half-pixel.js';
import { distort, undistort } from './distortion.js';
import type { Camera, Point3 } from './types.js';
import { checkPoint3, scale3 } from './vector3.js';

const COEFFICIENT_COUNTS = [0, 4, 5, 8];

export function checkCamera(name: string, camera: Camera): Camera {
  for (const key of ['fx', 'fy'] as const) {
    if (!(Number.isFinite(camera?.[key]) && camera[key] > 0)) {
      throw invalidArgument(`${name}.${key}`, 'a focal length in pixels, above 0', camera?.[key]);
    }
  }
  checkNumber(`${name}.cx`, camera.cx);
  checkNumber(`${name}.cy`, camera.cy);
  const { distortion = [] } = camera;
  if (
    !Array.isArray(distortion) ||
    !COEFFICIENT_COUNTS.includes(distortion.length) ||
    !distortion.every(Number.isFinite)
  ) {
    throw invalidArgument(`${name}.distortion`, 'an array of 4, 5 or 8 finite coefficients', distortion);
  }
  if (camera.width !== undefined || camera.height !== undefined) checkSize(name, camera as Size, 1);
  return camera;
}

/** The pixel that shows a point of the camera's frame, as OpenCV's `projectPoints` gives it. */
export function projectPoint(point: Point3, camera: Camera): Point {
  const { fx, fy, cx, cy, distortion = [] } = checkCamera('camera', camera);
  const { x, y, z } = checkPoint3('point', point);
  const seen = distort({ x: x / z, y: y / z }, distortion);
  if (z > 0 && Number.isFinite(seen.x + seen.y)) return { x: fx * seen.x + cx, y: fy * seen.y + cy };
  throw invalidArgument('point', 'a point in front of the camera (z > 0)', point);
}

/**
 * The point of the camera's frame that a pixel shows: the inverse of {@link projectPoint}.
 * @param depth - Along the optical axis, as depth cameras give it. The result has its unit.
 */
export function backProject(point: Point, depth: number, camera: Camera): Point3 {
  if (!(Number.isFinite(depth) && depth > 0)) {
    throw invalidArgument('depth', 'a distance above 0 (0 and NaN mark holes in a depth image)', depth);
  }
  const ray = pixelRay(checkPoint('point', point), checkCamera('camera', camera));
  if (ray) return scale3(ray, depth);
  throw invalidArgument('point', "a pixel within the range of the camera's distortion model", point);
}

/** What a pixel of a checked camera shows at depth 1. */
export function pixelRay({ x, y }: Point, { fx, fy, cx, cy, distortion }: Camera): Point3 | undefined {
  const seen = { x: (x - cx) / fx, y: (y - cy) / fy };
  const ray = distortion ? undistort(seen, distortion) : seen;
  return ray && { x: ray.x, y: ray.y, z: 1 };
}

/** The camera whose images are this one's, resized (not cropped) to `size` pixels. It must state its own size. */
export function scaleCamera(camera: Camera, size: Size): Camera {
  const from = checkSize('camera', checkCamera('camera', camera) as Size, 1);
  const { width, height } = checkSize('size', size, 1);
  const scaleX = width / from.width;
  const scaleY = height / from.height;
  return {
    ...camera,
    fx: camera.fx * scaleX,
    fy: camera.fy * scaleY,
    cx: edgeToCenter(centerToEdge(camera.cx) * scaleX),
    cy: edgeToCenter(centerToEdge(camera.cy) * scaleY),
    width,
    height,
  };
}
