import { invalidArgument } from '../../core/errors.js';
import { multiplyQuaternions, rotate, unitQuaternion } from './quaternion.js';
import type { Point3, RigidTransform } from './types.js';
import { add3, checkPoint3, scale3 } from './vector3.js';

/** Wide enough for a quaternion typed with two decimals. */
const UNIT_TOLERANCE = 0.02;

/** Checks a transform, and makes its rotation's length exactly 1. */
export function checkTransform(name: string, transform: RigidTransform): RigidTransform {
  const translation = checkPoint3(`${name}.translation`, transform?.translation);
  const { rotation } = transform;
  if (Math.abs(Math.hypot(rotation?.x, rotation?.y, rotation?.z, rotation?.w) - 1) <= UNIT_TOLERANCE) {
    return { translation, rotation: unitQuaternion(rotation) };
  }
  throw invalidArgument(`${name}.rotation`, 'a unit quaternion { x, y, z, w }', rotation);
}

/** A point, in metres, rotated and then translated. */
export function transformPoint(point: Point3, transform: RigidTransform): Point3 {
  const { rotation, translation } = checkTransform('transform', transform);
  return add3(rotate(rotation, checkPoint3('point', point)), translation);
}

/** The transform that undoes this one. */
export function invertTransform(transform: RigidTransform): RigidTransform {
  const { rotation: forward, translation } = checkTransform('transform', transform);
  const rotation = { ...scale3(forward, -1), w: forward.w };
  return { translation: scale3(rotate(rotation, translation), -1), rotation };
}

/** The transform that applies `first` and then `second`, such as camera to wrist and then wrist to base. */
export function composeTransforms(first: RigidTransform, second: RigidTransform): RigidTransform {
  const inner = checkTransform('first', first);
  const outer = checkTransform('second', second);
  return {
    translation: transformPoint(inner.translation, outer),
    rotation: multiplyQuaternions(outer.rotation, inner.rotation),
  };
}
