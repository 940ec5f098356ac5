import { checkNumber, checkOptions } from '../../core/checks.js';
import { quaternionFromAxes, rotate } from '../../geometry/camera/quaternion.js';
import { transformPoint } from '../../geometry/camera/rigid-transform.js';
import type { Point3, Pose } from '../../geometry/camera/types.js';
import type { Result } from '../../core/types.js';
import type { Scene } from './scene.js';
import type { AnyPick, LocateOptions, PickFailure } from './types.js';

export type PickResult<Kind extends AnyPick> = Result<Kind, PickFailure>;

/** A tool's place, given in the camera's frame, in the robot's. `approach` becomes its +z, and `side` its +x. */
export function placeTool(
  { toRobot }: Scene,
  position: Point3,
  approach: Point3,
  side: Point3,
): { pose: Pose; approach: Point3 } {
  const z = rotate(toRobot.rotation, approach);
  const orientation = quaternionFromAxes(rotate(toRobot.rotation, side), z);
  return { pose: { position: transformPoint(position, toRobot), orientation }, approach: z };
}

/** Makes the check that turns a pick of unbelievable size into a reason. */
export function sizeGuard(
  options: LocateOptions,
  usual: readonly [number, number],
): <Kind extends AnyPick>(pick: PickResult<Kind>) => PickResult<Kind> {
  const { diameterRange = usual } = checkOptions(options);
  const min = checkNumber('diameterRange[0]', diameterRange[0], 0);
  const max = checkNumber('diameterRange[1]', diameterRange[1], min);
  return (pick) =>
    !pick.ok || (pick.diameter >= min && pick.diameter <= max)
      ? pick
      : { ok: false, reason: 'implausible-size' };
}
