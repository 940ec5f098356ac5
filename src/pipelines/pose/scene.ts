import { checkNumber, checkSize } from '../../core/checks.js';
import { invalidArgument, OrchardError } from '../../core/errors.js';
import type { ArrayView, Size } from '../../core/types.js';
import { checkView, type CheckedView } from '../../core/view.js';
import { checkCamera, scaleCamera } from '../../geometry/camera/camera.js';
import { checkTransform } from '../../geometry/camera/rigid-transform.js';
import type { Camera, RigidTransform } from '../../geometry/camera/types.js';
import { centerToEdge } from '../../geometry/half-pixel.js';
import type { DepthData, DepthInput, RgbdFrame } from './types.js';

/** A checked frame, addressed in the photo's pixels. */
export interface Scene extends Size {
  camera: Camera;
  toRobot: RigidTransform;
  /** The side of a depth pixel, in the photo's pixels. */
  pitch: number;
  /** In metres, from the nearest depth pixel, since blending would invent surfaces. NaN where there is none. */
  depthAt(x: number, y: number): number;
}

const EXPECTED =
  'a [height, width] array or { data, width, height }, of Uint16Array, Float32Array or Float64Array';
const UNITS = new Map([
  ['Uint16Array', 0.001],
  ['Float32Array', 1],
  ['Float64Array', 1],
]);
const SATURATED = 65_535;
const ASPECT_TOLERANCE = 0.01;
const IDENTITY = { translation: { x: 0, y: 0, z: 0 }, rotation: { x: 0, y: 0, z: 0, w: 1 } };

/** Checks a frame. The depth is read in place, so the cost does not depend on its size. */
export function openScene(frame: RgbdFrame): Scene {
  const photo = photoSize(frame?.image);
  const { data, shape, stride, offset } = depthView(frame.depth);
  const [height, width] = shape;
  const unit = checkNumber(
    'depthScale',
    frame.depthScale ?? (UNITS.get(data[Symbol.toStringTag]) as number),
    1e-9,
  );
  const scaleX = width / photo.width;
  const scaleY = height / photo.height;
  if (!(Math.abs(scaleX / scaleY - 1) <= ASPECT_TOLERANCE)) {
    throw mismatch('depth', { width, height }, photo, 'their shapes differ, so align the depth to the photo');
  }
  return {
    ...photo,
    camera: photoCamera(checkCamera('camera', frame.camera), photo, { width, height }),
    toRobot: checkTransform('toRobot', frame.toRobot ?? IDENTITY),
    pitch: 1 / scaleX,
    depthAt(x, y) {
      const column = Math.floor(centerToEdge(x) * scaleX);
      const row = Math.floor(centerToEdge(y) * scaleY);
      if (column < 0 || row < 0 || column >= width || row >= height) return NaN;
      const value = data[offset + row * stride[0] + column * stride[1]];
      return value > 0 && value < Infinity && value !== SATURATED ? value * unit : NaN;
    },
  };
}

function photoSize(image: RgbdFrame['image']): Size {
  const [height, width] = (image as ArrayView)?.shape ?? [(image as Size)?.height, (image as Size)?.width];
  return checkSize('image', { width, height }, 1);
}

function depthView(depth: DepthInput): CheckedView<DepthData> {
  if (!UNITS.has(depth?.data?.[Symbol.toStringTag])) throw invalidArgument('depth', EXPECTED, depth);
  if ('shape' in depth) return checkView('depth', depth, [2], EXPECTED);
  const { width, height } = checkSize('depth', depth, 1);
  if (depth.data.length !== width * height) {
    throw invalidArgument('depth.data', `${width * height} values for ${width}×${height}`, depth.data);
  }
  return checkView('depth', { data: depth.data, shape: [height, width] }, [2], EXPECTED);
}

/** Another size may be a crop of the sensor, so only the depth's, which is known to show the same view, is scaled. */
function photoCamera(camera: Camera, photo: Size, depth: Size): Camera {
  const fits = ({ width, height }: Size) => camera.width === width && camera.height === height;
  if (camera.width === undefined || fits(photo)) return camera;
  if (fits(depth)) return scaleCamera(camera, photo);
  const advice = 'use the calibration for that size, or scaleCamera if the photo was only resized';
  throw mismatch('camera', camera as Size, photo, advice);
}

function mismatch(name: string, size: Size, photo: Size, advice: string): OrchardError {
  const sizes = `it is for ${size.width}×${size.height} pixels and the photo has ${photo.width}×${photo.height}`;
  return new OrchardError('INVALID_ARGUMENT', `${name}: ${sizes}; ${advice}`);
}
