import type { ArrayView, ImageInput, Result, Size } from '../../core/types.js';
import type { Camera, Point3, Pose, RigidTransform } from '../../geometry/camera/types.js';

/** Depth values: 16-bit millimetres, or float metres. 0, NaN, infinities and 65,535 are holes. */
export type DepthData = Uint16Array | Float32Array | Float64Array;

/** Depth along the optical axis, as a `[height, width]` view or as packed rows. */
export type DepthInput = ArrayView<DepthData> | (Size & { data: DepthData });

/** A photo's depth, and the camera that took both. */
export interface RgbdFrame {
  /** The photo, or only its size. */
  image: ImageInput | Size;
  /** Aligned to the photo: the same view, at any resolution. */
  depth: DepthInput;
  /** Calibrated at the photo's size or at the depth's. */
  camera: Camera;
  /**
   * From the camera's frame to the robot's.
   * @default poses stay in the camera's frame
   */
  toRobot?: RigidTransform;
  /**
   * Metres per unit of depth.
   * @default 0.001 for 16-bit data, 1 for floats
   */
  depthScale?: number;
}

/** Options of `locateDragonFruit` and `locateLitchiCuts`. */
export interface LocateOptions {
  /**
   * The least and greatest believable diameter, in metres. It catches depth in the wrong unit, or of the wrong thing.
   * @default [0.02, 0.2] for fruit, [0.0005, 0.04] for stalks
   */
  diameterRange?: readonly [number, number];
}

/** What every pick has. Lengths are in metres, and directions are unit vectors. */
export interface PickBase {
  /** Where the tool goes. Its +z axis is `approach`. */
  pose: Pose;
  /** The direction in which the tool travels. */
  approach: Point3;
  /** Of the fruit across its axis, or of the stalk. */
  diameter: number;
  /** The share of the fruit or stalk whose depth agreed with the fit, from 0 to 1. */
  coverage: number;
}

/** A front fruit, approached along the line of sight. The pose is at `center`, with +x to the camera's right. */
export interface FrontPick extends PickBase {
  kind: 'front';
  /** Of the body, not of its surface. */
  center: Point3;
}

/** A side fruit, approached from head to root. The pose is at `root`, with +x away from the camera. */
export interface SidePick extends PickBase {
  kind: 'side';
  center: Point3;
  root: Point3;
  head: Point3;
  /** The direction of growth, from root to head. */
  axis: Point3;
  /** From root to head. */
  length: number;
}

/** A stalk, approached at right angles from the camera's side. The pose is at `point`, with +x along `direction`. */
export interface CutPick extends PickBase {
  kind: 'cut';
  /** On the stalk's centre line. */
  point: Point3;
  /** Along the stalk, towards the fruit. */
  direction: Point3;
  /** The blade moves through the points p with normal · p = offset. */
  bladePlane: { normal: Point3; offset: number };
}

/** Any of the three kinds of pick. */
export type AnyPick = FrontPick | SidePick | CutPick;

/** Why a fruit or a cut has no pose. */
export type PickFailure =
  | 'too-little-depth'
  | 'uneven-depth'
  | 'stalk-not-in-depth'
  | 'implausible-size'
  | 'no-endpoints'
  | 'outside-calibration';

/** A fruit or a cut, with its pick or the reason why it has none. */
export type Located<Item, Kind extends AnyPick = AnyPick> = Item & { pick: Result<Kind, PickFailure> };
