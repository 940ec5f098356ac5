// --depth and --camera, which add a pose to each of a command's results.
import { existsSync, statSync } from 'node:fs';
import { join, parse } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { OrchardError } from '../core/errors.js';
import type { Result } from '../core/types.js';
import { checkTransform } from '../geometry/camera/rigid-transform.js';
import type { Camera, RigidTransform } from '../geometry/camera/types.js';
import { toArray3 } from '../geometry/camera/vector3.js';
import { readCameraInfo, readDepth } from '../node/read-rgbd.js';
import type { AnyPick, RgbdFrame } from '../pipelines/pose/types.js';
import { commaList, numberFrom } from './flag-values.js';
import type { Job } from './photo-command.js';

export interface DepthFlags {
  depth?: string;
  camera?: string;
  rectified?: boolean;
  depthScale?: number;
  toRobot?: RigidTransform;
}

type Picks<Key extends string> = Record<Key, { pick: Result<AnyPick> }[]>;

/** How one command's results get their picks. */
export interface Locator<Found, Key extends string> {
  locate(result: Found, frame: RgbdFrame): NoInfer<Found> & Picks<Key>;
  /** The result's list that has a row for each item. */
  key: Key;
}

const DEPTH_ENDINGS = ['png', 'tif', 'tiff'].flatMap((ending) => [ending, ending.toUpperCase()]);
const COLUMNS = { 'position (m)': 22, approach: 19, 'diameter (mm)': 13 };

export function depthFlags(command: Command): Command {
  return command
    .option(
      '--depth <path>',
      "add 3D poses from the photo's depth image, or from a folder of them named as the photos",
    )
    .option('--camera <file>', "the camera's ROS camera_info YAML, for --depth")
    .option('--rectified', 'the photos are rectified already')
    .option(
      '--depth-scale <metres>',
      'of one unit of depth (default: 0.001 for 16 bits, 1 for floats)',
      numberFrom(1e-9, 1),
    )
    .option('--to-robot <x,y,z,qx,qy,qz,qw>', "the camera's optical frame in the robot's", parseTransform);
}

/** The job with poses added, if the flags ask for them. */
export function withDepth<Found, Key extends string>(
  flags: DepthFlags,
  { locate, key }: Locator<Found, Key>,
  job: Job<Found>,
): Job<Found> {
  const { depth, camera: cameraFile, rectified, depthScale, toRobot } = flags;
  if ([depth, cameraFile, rectified, depthScale, toRobot].every((flag) => flag === undefined)) return job;
  if (!depth || !cameraFile)
    throw new OrchardError('INVALID_ARGUMENT', '3D poses need both --depth and --camera');
  const isFolder = statSync(depth, { throwIfNoEntry: false })?.isDirectory();
  const blanks = Object.keys(job.columns).map(() => '');
  let camera: Camera;
  return {
    ...job,
    async open(files) {
      const names = new Set(files.map((file) => parse(file).name));
      if (isFolder ? names.size < files.length : files.length > 1) {
        const problem = isFolder
          ? 'two photos have the same name'
          : `one depth image cannot serve ${files.length} photos`;
        throw new OrchardError(
          'INVALID_ARGUMENT',
          `--depth: ${problem}; give a folder with one NAME.png for each photo`,
        );
      }
      camera = await readCameraInfo(cameraFile, { rectified });
      return job.open(files);
    },
    async refine(result, file, image) {
      const frame = { image, depth: await readDepth(isFolder ? depthFileOf(file, depth) : depth), camera };
      return locate(result, { ...frame, depthScale, toRobot });
    },
    columns: { ...job.columns, ...COLUMNS },
    rows(result) {
      const picks = (result as Picks<Key>)[key].map(({ pick }) => pickCells(pick));
      return job.rows(result).map((row, i) => [...row, ...blanks.slice(row.length), ...picks[i]]);
    },
  };
}

function depthFileOf(photo: string, folder: string): string {
  const stem = join(folder, parse(photo).name);
  const found = DEPTH_ENDINGS.map((ending) => `${stem}.${ending}`).find(existsSync);
  if (found) return found;
  throw new OrchardError('FILE_ERROR', `its depth image, ${stem}.png or .tiff, is missing`);
}

function pickCells(pick: Result<AnyPick>): string[] {
  if (!pick.ok) return [`no pose: ${pick.reason}`];
  return [
    toArray3(pick.pose.position)
      .map((value) => value.toFixed(3))
      .join(', '),
    toArray3(pick.approach)
      .map((value) => value.toFixed(2))
      .join(', '),
    (1000 * pick.diameter).toFixed(1),
  ];
}

function parseTransform(text: string): RigidTransform {
  const values = commaList(text).map(numberFrom(-1e6, 1e6));
  if (values.length !== 7)
    throw new InvalidArgumentError('Expected seven numbers: metres, then a quaternion.');
  const [x, y, z, qx, qy, qz, w] = values;
  return checkTransform('--to-robot', { translation: { x, y, z }, rotation: { x: qx, y: qy, z: qz, w } });
}
