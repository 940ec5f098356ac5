import { readFile } from 'node:fs/promises';
import ndarray, { type NdArray } from 'ndarray';
import { checkOptions } from '../core/checks.js';
import { OrchardError } from '../core/errors.js';
import { parseCameraInfo, type CameraInfoOptions } from '../geometry/camera/camera-info.js';
import type { Camera } from '../geometry/camera/types.js';
import { decodeText } from '../labels/text.js';
import { fileError } from './file-error.js';
import { openPhoto, undecodable, type PhotoSource } from './read-image.js';

/** Reads a depth image with its values untouched: a 16-bit grey PNG or TIFF, or a float TIFF. Needs `sharp`. */
export async function readDepth(source: PhotoSource): Promise<NdArray<Uint16Array | Float32Array>> {
  const { photo, name, size } = await openPhoto(source);
  const { channels, depth, space } = await photo.metadata();
  if (channels !== 1 || (depth !== 'ushort' && depth !== 'float')) {
    const problem = `expected one channel of 16-bit or float depth, got ${channels} of ${depth === 'uchar' ? '8 bits' : depth}`;
    throw new OrchardError(
      'INVALID_IMAGE',
      `${name}: ${problem}; save the camera's raw depth, not a picture of it`,
    );
  }
  const bytes = await photo
    .keepIccProfile()
    .toColourspace(space)
    .raw({ depth })
    .toBuffer()
    .catch(undecodable(name));
  const { buffer } = new Uint8Array(bytes);
  return ndarray(depth === 'ushort' ? new Uint16Array(buffer) : new Float32Array(buffer), [
    size.height,
    size.width,
  ]);
}

/** Reads a camera from a ROS `camera_info` YAML file. */
export async function readCameraInfo(path: string, options: CameraInfoOptions = {}): Promise<Camera> {
  const text = decodeText(path, await readFile(path).catch(fileError(path, 'read it')));
  return parseCameraInfo(text, { name: path, ...checkOptions(options) });
}
