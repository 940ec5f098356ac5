import { blendQuaternions, multiplyQuaternions } from '../../geometry/camera/quaternion.js';
import type { Point3, Pose } from '../../geometry/camera/types.js';
import { add3, dot3, norm3, subtract3 } from '../../geometry/camera/vector3.js';
import type { AnyPick } from '../pose/types.js';

/** Past these, a change is motion and not noise, and the filter starts again rather than lag. */
const MAX_JUMP = 0.01;
const MAX_TURN = (30 * Math.PI) / 180;
const MIN_GAIN = 0.3;
const STILL = { x: 0, y: 0, z: 0 };
const HALF_TURN_ABOUT_X = { x: 1, y: 0, z: 0, w: 0 };

/** Smooths one object's pose: an alpha-beta filter on the position, and a running blend of the orientation. */
export class PoseFilter {
  pose?: Pose;
  private velocity: Point3 = STILL;
  private readings = 0;
  private time = 0;

  constructor(private readonly stationary: boolean) {}

  observe(seen: Pose, time: number): void {
    const elapsed = time - this.time;
    const { position, orientation } = this.pose ?? seen;
    const expected = add3(position, this.velocity, elapsed);
    const surprise = subtract3(seen.position, expected);
    if (norm3(surprise) > MAX_JUMP) this.readings = this.stationary ? 0 : 1;
    const count = ++this.readings;
    // These gains give the least-squares mean or line of the readings so far.
    const alpha = Math.max(this.stationary ? 1 / count : (4 * count - 2) / (count * (count + 1)), MIN_GAIN);
    const beta = this.stationary || count === 1 ? 0 : Math.max(6 / (count * (count + 1)), MIN_GAIN ** 2 / 2);
    const likeness = Math.abs(dot3(orientation, seen.orientation) + orientation.w * seen.orientation.w);
    const share = likeness < Math.cos(MAX_TURN / 2) ? 1 : Math.max(1 / count, MIN_GAIN);
    this.pose = {
      position: add3(expected, surprise, alpha),
      orientation: blendQuaternions(orientation, seen.orientation, share),
    };
    this.velocity = add3(this.velocity, surprise, beta / elapsed);
    this.time = time;
  }
}

/** A pick's pose; for a side fruit whose ends were taken the wrong way round, the pose at its other end. */
export function poseOf(pick: AnyPick, isReversed: boolean): Pose {
  if (pick.kind !== 'side' || !isReversed) return pick.pose;
  return { position: pick.head, orientation: multiplyQuaternions(pick.pose.orientation, HALF_TURN_ABOUT_X) };
}
