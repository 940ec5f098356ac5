import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { checkList } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import type { Result } from '../../core/types.js';
import { rotate, unitQuaternion } from './quaternion.js';
import { transformPoint } from './rigid-transform.js';
import type { Point3, Quaternion, RigidTransform } from './types.js';
import { add3, checkPoint3, distance3, subtract3, toArray3 } from './vector3.js';

/** A camera's place on a robot, and how well the points agree on it. */
export interface Calibration {
  /** From the camera's frame to the robot's. */
  toRobot: RigidTransform;
  /** The root mean square of `residuals`, in metres. */
  rmsError: number;
  /** How far each camera point lands from its robot point, in metres. */
  residuals: number[];
}

/** Points whose spread across their line is less than this share of that along it leave the roll to noise. */
const MIN_BREADTH = 0.05;
/** Point sets whose sizes differ by more than this factor are not in the same unit. */
const MAX_SCALE = 1.5;

/**
 * Finds a fixed camera's place from the same points, in metres, as it saw them and as the robot reached them.
 * It is the least-squares rigid fit by Horn's quaternion method (1987), which never returns a reflection.
 */
export function calibrateEyeToHand(
  cameraPoints: readonly Point3[],
  robotPoints: readonly Point3[],
): Result<Calibration, 'too-few-points' | 'collinear-points' | 'different-scales'> {
  checkList('cameraPoints', cameraPoints).forEach((point, i) => checkPoint3(`cameraPoints[${i}]`, point));
  checkList('robotPoints', robotPoints).forEach((point, i) => checkPoint3(`robotPoints[${i}]`, point));
  if (cameraPoints.length !== robotPoints.length) {
    throw invalidArgument(
      'robotPoints.length',
      `${cameraPoints.length}, as cameraPoints`,
      robotPoints.length,
    );
  }
  if (cameraPoints.length < 3) return { ok: false, reason: 'too-few-points' };
  const from = centered(cameraPoints);
  const to = centered(robotPoints);
  if (isLine(from.offsets) || isLine(to.offsets)) return { ok: false, reason: 'collinear-points' };
  const scale = from.offsets.norm() / to.offsets.norm();
  if (scale > MAX_SCALE || scale < 1 / MAX_SCALE) return { ok: false, reason: 'different-scales' };

  const rotation = bestRotation(from.offsets.transpose().mmul(to.offsets));
  const toRobot = { translation: subtract3(to.mean, rotate(rotation, from.mean)), rotation };
  const residuals = cameraPoints.map((point, i) => distance3(transformPoint(point, toRobot), robotPoints[i]));
  const rmsError = Math.sqrt(residuals.reduce((sum, error) => sum + error ** 2, 0) / residuals.length);
  return { ok: true, toRobot, rmsError, residuals };
}

function centered(points: readonly Point3[]): { mean: Point3; offsets: Matrix } {
  const mean = points.reduce((sum, point) => add3(sum, point, 1 / points.length), { x: 0, y: 0, z: 0 });
  return { mean, offsets: new Matrix(points.map((point) => toArray3(subtract3(point, mean)))) };
}

function isLine(offsets: Matrix): boolean {
  const [, across, along] = symmetricEigen(offsets.transpose().mmul(offsets)).realEigenvalues;
  return across <= along * MIN_BREADTH ** 2;
}

function bestRotation(covariance: Matrix): Quaternion {
  const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = covariance.to2DArray();
  const horn = new Matrix([
    [xx + yy + zz, yz - zy, zx - xz, xy - yx],
    [yz - zy, xx - yy - zz, xy + yx, zx + xz],
    [zx - xz, xy + yx, yy - xx - zz, yz + zy],
    [xy - yx, zx + xz, yz + zy, zz - xx - yy],
  ]);
  const [w, x, y, z] = symmetricEigen(horn).eigenvectorMatrix.getColumn(3);
  return unitQuaternion({ x, y, z, w });
}

/** Its eigenvalues ascend. */
function symmetricEigen(matrix: Matrix): EigenvalueDecomposition {
  return new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
}
