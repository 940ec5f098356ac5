import { checkList, checkNumber, checkPoint } from '../../core/checks.js';
import { invalidArgument } from '../../core/errors.js';
import type { Point } from '../../core/types.js';
import { pixelRay } from '../../geometry/camera/camera.js';
import { rotate } from '../../geometry/camera/quaternion.js';
import { across3, add3, cross3, dot3, normalize3, scale3, subtract3 } from '../../geometry/camera/vector3.js';
import { add, normalize, subtract } from '../../geometry/vector.js';
import type { Cut, LitchiResult } from '../litchi/types.js';
import { maskReader } from './mask-reader.js';
import { placeTool, sizeGuard, type PickResult } from './placing.js';
import { openScene, type Scene } from './scene.js';
import { fitStalkLine } from './stalk-line.js';
import { sampleStalk } from './stalk-samples.js';
import type { CutPick, Located, LocateOptions, RgbdFrame } from './types.js';

/** A litchi cut with its pick. */
export type LocatedCut = Located<Cut, CutPick>;

/** How far a cylinder's near side lies before its axis, on average, in diameters. */
const SURFACE_OFFSET = Math.PI / 8;

/** Gives each cut a `pick`: a pose in metres in the robot's frame, or the reason why the depth allows none. */
export function locateLitchiCuts<Found extends Pick<LitchiResult, 'mask' | 'cuts'>>(
  result: Found,
  frame: RgbdFrame,
  options: LocateOptions = {},
): Omit<Found, 'cuts'> & { cuts: LocatedCut[] } {
  const scene = openScene(frame);
  const guard = sizeGuard(options, [0.0005, 0.04]);
  const maskAt = maskReader('result.mask', result?.mask);
  if (result.mask.shape[0] !== scene.height || result.mask.shape[1] !== scene.width) {
    throw invalidArgument('result.mask', `the photo's shape, [${scene.height},${scene.width}]`, result.mask);
  }
  const cuts = checkList('result.cuts', result.cuts).map((cut, i) => {
    checkPoint(`result.cuts[${i}].point`, cut?.point);
    checkNumber(`result.cuts[${i}].width`, cut.width, 0);
    const direction = normalize(checkPoint(`result.cuts[${i}].direction`, cut.direction));
    if (!direction.x && !direction.y)
      throw invalidArgument(`result.cuts[${i}].direction`, 'a unit vector', direction);
    return { ...cut, pick: guard(cutPick({ ...cut, direction }, maskAt, scene)) };
  });
  return { ...result, cuts };
}

function cutPick(cut: Cut, maskAt: (point: Point) => number, scene: Scene): PickResult<CutPick> {
  const { point, direction, width } = cut;
  const aside = { x: -direction.y, y: direction.x };
  const [middle, ahead, behind, beside] = [
    point,
    add(point, direction),
    subtract(point, direction),
    add(point, aside),
  ].map((pixel) => pixelRay(pixel, scene.camera));
  if (!middle || !ahead || !behind || !beside) return { ok: false, reason: 'outside-calibration' };
  const line = fitStalkLine(sampleStalk(cut, maskAt, scene), scene.camera.fx);
  if (!line.ok) return line;

  const stalk = normalize3(
    subtract3(scale3(ahead, line.depth + line.slope), scale3(behind, line.depth - line.slope)),
  );
  const sight = normalize3(middle);
  const approach = across3(sight, stalk);
  const diameter = width * line.depth * Math.abs(dot3(subtract3(beside, middle), cross3(approach, stalk)));
  const center = add3(scale3(middle, line.depth), sight, (SURFACE_OFFSET * diameter) / dot3(sight, approach));

  const tool = placeTool(scene, center, approach, stalk);
  const normal = rotate(scene.toRobot.rotation, stalk);
  const { position } = tool.pose;
  const bladePlane = { normal, offset: dot3(normal, position) };
  return {
    ok: true,
    kind: 'cut',
    ...tool,
    point: position,
    direction: normal,
    bladePlane,
    diameter,
    coverage: line.coverage,
  };
}
