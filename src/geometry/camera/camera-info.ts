import { parseAllDocuments } from 'yaml';
import { checkInteger, checkOptions, checkSize } from '../../core/checks.js';
import { invalidArgument, messageOf, OrchardError } from '../../core/errors.js';
import { checkCamera, scaleCamera } from './camera.js';
import type { Camera } from './types.js';

/** Options of `parseCameraInfo`. */
export interface CameraInfoOptions {
  /**
   * Whether the photos are rectified already (`image_rect`), so that the projection matrix applies and the
   * distortion does not.
   * @default false
   */
  rectified?: boolean;
  /**
   * What errors call the source, such as its file.
   * @default 'camera_info'
   */
  name?: string;
}

type Fields = Record<string, unknown>;

const MAX_CHARACTERS = 1_000_000;
const MODELS: unknown[] = ['plumb_bob', 'rational_polynomial'];

/**
 * Reads a camera from ROS's `camera_info`: a calibration file's YAML, the output of `rostopic echo` or
 * `ros2 topic echo`, or the message itself as an object.
 */
export function parseCameraInfo(source: string | object, options: CameraInfoOptions = {}): Camera {
  const { rectified = false, name = 'camera_info' } = checkOptions(options);
  try {
    const info = (typeof source === 'string' ? parseYaml(source) : source) as Fields;
    const camera = rectified
      ? intrinsics(info, ['projection_matrix', 'P', 'p'], 4)
      : { ...intrinsics(info, ['camera_matrix', 'K', 'k'], 3), distortion: distortion(info) };
    const size = {
      width: checkInteger('image_width', (info.image_width ?? info.width) as number, 1),
      height: checkInteger('image_height', (info.image_height ?? info.height) as number, 1),
    };
    return asPublished(checkCamera('camera', { ...camera, ...size }), info);
  } catch (cause) {
    const code = cause instanceof OrchardError ? cause.code : 'INVALID_ARGUMENT';
    throw new OrchardError(code, `${name}: ${messageOf(cause)}`, { cause });
  }
}

/** The first document: a topic's echo holds one for each message. */
function parseYaml(text: string): unknown {
  if (text.length > MAX_CHARACTERS) {
    throw new OrchardError(
      'LIMIT_EXCEEDED',
      `expected at most ${MAX_CHARACTERS} characters, got ${text.length}`,
    );
  }
  // OpenCV starts its files with a directive that is not YAML.
  const [document] = parseAllDocuments(text.replace(/^\uFEFF?%YAML:.*/, ''));
  if (document?.errors.length) throw new Error(`not YAML: ${document.errors[0].message.split(':\n')[0]}`);
  // ROS reads quoted numbers as numbers.
  return document?.toJS({
    reviver: (_, value) =>
      typeof value === 'string' && /^-?\d/.test(value) && !isNaN(+value) ? +value : value,
  });
}

function intrinsics(info: Fields, keys: string[], columns: number): Camera {
  const values = numbers(info, keys);
  if (values.length !== 3 * columns) throw invalidArgument(keys[0], `${3 * columns} numbers`, values);
  const [[fx, skew, cx], [below, fy, cy], last] = [0, 1, 2].map((row) => values.slice(row * columns));
  if (fx === 0) throw new Error(`${keys[0]} starts with 0, which marks a camera that is not calibrated`);
  if (skew || below || last[0] || last[1] || last[2] !== 1) {
    throw new Error(
      `${keys[0]}: expected rows that start fx 0 cx, 0 fy cy and 0 0 1, got ${values.join(' ')}`,
    );
  }
  return { fx, fy, cx, cy };
}

function distortion(info: Fields): number[] {
  // Files older than `distortion_model` are all plumb_bob.
  const model = info.distortion_model || info.camera_model || MODELS[0];
  if (!MODELS.includes(model)) {
    throw invalidArgument(
      'distortion_model',
      `${MODELS.join(' or ')} (rectify other lenses' photos first)`,
      model,
    );
  }
  const values = numbers(info, ['distortion_coefficients', 'D', 'd']);
  // OpenCV's rational model pads its 8 coefficients to 14.
  return values.slice(8).some(Boolean) ? values : values.slice(0, 8);
}

/** A matrix under any of its names, as `{ rows, cols, data }` or as a bare list. */
function numbers(info: Fields, keys: string[]): number[] {
  const field = keys.map((key) => info?.[key]).find((value) => value !== undefined && value !== null);
  if (field === undefined) throw new Error(`no ${keys[0]} (${keys[1]} in a message) was found`);
  const data = (field as Fields).data ?? field;
  if (!Array.isArray(data) && !ArrayBuffer.isView(data)) throw invalidArgument(keys[0], 'a list', data);
  return Array.from(data as number[])
    .flat()
    .map((value, i) => {
      if (Number.isFinite(value)) return value;
      throw invalidArgument(`${keys[0]}[${i}]`, 'a number', value);
    });
}

/** A message's matrices describe the whole sensor, before its region of interest and binning. */
function asPublished(camera: Camera, info: Fields): Camera {
  const roi = (info.roi ?? {}) as Record<string, number>;
  const { width, height } = checkSize('roi', (roi.width ? roi : camera) as Required<Camera>, 1);
  const cx = camera.cx - checkInteger('roi.x_offset', roi.x_offset ?? 0, 0);
  const cy = camera.cy - checkInteger('roi.y_offset', roi.y_offset ?? 0, 0);
  const [binX, binY] = ['binning_x', 'binning_y'].map((key) =>
    checkInteger(key, (info[key] || 1) as number, 1),
  );
  const cropped = { ...camera, cx, cy, width, height };
  if (binX * binY === 1) return cropped;
  return scaleCamera(cropped, { width: Math.floor(width / binX), height: Math.floor(height / binY) });
}
