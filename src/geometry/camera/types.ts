/** A position or a direction in space, in metres. In a camera's frame x points right, y down and z ahead. */
export interface Point3 {
  x: number;
  y: number;
  z: number;
}

/** A rotation, as a unit quaternion. */
export interface Quaternion extends Point3 {
  w: number;
}

/** A position in metres and an orientation, shaped like ROS's `geometry_msgs/Pose`. */
export interface Pose {
  position: Point3;
  orientation: Quaternion;
}

/** A rotation followed by a translation in metres, shaped like ROS's `geometry_msgs/Transform`. */
export interface RigidTransform {
  translation: Point3;
  rotation: Quaternion;
}

/** A pinhole camera, in pixels. As in OpenCV, the first pixel's centre is 0, 0. */
export interface Camera {
  fx: number;
  fy: number;
  cx: number;
  cy: number;
  /**
   * Brown–Conrady coefficients in OpenCV's order: k1, k2, p1, p2, then perhaps k3, then perhaps k4, k5, k6.
   * @default none
   */
  distortion?: readonly number[];
  /** Of the images that it was calibrated on. With it, images of another size are refused. */
  width?: number;
  /** See `width`. */
  height?: number;
}
