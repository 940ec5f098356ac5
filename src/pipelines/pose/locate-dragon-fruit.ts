import { checkBox, checkChoice, checkList, checkNumber, checkPoint } from '../../core/checks.js';
import { boxSize, pixelBounds } from '../../geometry/box.js';
import { pixelRay } from '../../geometry/camera/camera.js';
import { transformPoint } from '../../geometry/camera/rigid-transform.js';
import {
  across3,
  add3,
  cross3,
  dot3,
  norm3,
  normalize3,
  scale3,
  subtract3,
} from '../../geometry/camera/vector3.js';
import { boxCenter } from '../../geometry/half-pixel.js';
import type { DragonFruit, DragonFruitResult, FrontFruit, SideFruit } from '../dragon-fruit/types.js';
import { fitEllipsoid, spreadAlong } from './ellipsoid.js';
import { maskReader } from './mask-reader.js';
import { placeTool, sizeGuard, type PickResult } from './placing.js';
import { openScene, type Scene } from './scene.js';
import type { FrontPick, Located, LocateOptions, RgbdFrame, SidePick } from './types.js';

/** A dragon fruit with its pick. */
export type LocatedFruit = Located<DragonFruit, FrontPick | SidePick>;

/**
 * 1 − (width / length)² for a fruit 1.15 times as long as wide. A ball's surface says nothing of its axis, so the
 * tilt of rounder fruit is drawn towards the image plane instead of being blown up from noise.
 */
const MIN_ELONGATION = 0.25;
/** Length over width: where the fit of a front fruit, whose length is hidden, starts. */
const USUAL_ASPECT = 1.25;

/** Gives each fruit a `pick`: a pose in metres in the robot's frame, or the reason why the depth allows none. */
export function locateDragonFruit(
  result: DragonFruitResult,
  frame: RgbdFrame,
  options: LocateOptions = {},
): { fruit: LocatedFruit[] } {
  const scene = openScene(frame);
  const guard = sizeGuard(options, [0.02, 0.2]);
  const fruit = checkList('result.fruit', result?.fruit).map((one, i) => {
    const name = `result.fruit[${i}]`;
    checkBox(`${name}.box`, one?.box);
    checkChoice(`${name}.posture`, one.posture, ['front', 'side']);
    const pick = one.posture === 'front' ? frontPick(one, scene) : sidePick(name, one, scene);
    return { ...one, pick: guard<FrontPick | SidePick>(pick) };
  });
  return { ...result, fruit };
}

function frontPick({ box }: FrontFruit, scene: Scene): PickResult<FrontPick> {
  const { width, height } = boxSize(box);
  const [semiMajor, semiMinor] = [Math.max(width, height) / 2, Math.min(width, height) / 2];
  const angle = width >= height ? 0 : Math.PI / 2;
  const body = fitEllipsoid({ center: boxCenter(box), semiMajor, semiMinor, angle }, USUAL_ASPECT, scene);
  if (!body.ok) return body;
  const sight = normalize3(body.center);
  const right = across3({ x: 1, y: 0, z: 0 }, sight);
  const tool = placeTool(scene, body.center, sight, right);
  const down = cross3(sight, right);
  // However the fruit leans, its narrowest extent across the line of sight is its diameter.
  const [xx, yy, xy] = [spreadAlong(body, right), spreadAlong(body, down), spreadAlong(body, right, down)];
  const diameter = 2 * Math.sqrt((xx + yy) / 2 - Math.hypot((xx - yy) / 2, xy));
  return { ok: true, kind: 'front', ...tool, center: tool.pose.position, diameter, coverage: body.coverage };
}

function sidePick(
  name: string,
  { box, mask, ellipse, head, root }: SideFruit,
  scene: Scene,
): PickResult<SidePick> {
  if (!ellipse || !head || !root) return { ok: false, reason: 'no-endpoints' };
  checkPoint(`${name}.ellipse.center`, ellipse.center);
  checkNumber(`${name}.ellipse.angle`, ellipse.angle);
  checkNumber(
    `${name}.ellipse.semiMajor`,
    ellipse.semiMajor,
    checkNumber(`${name}.ellipse.semiMinor`, ellipse.semiMinor, 0),
  );
  const headRay = pixelRay(checkPoint(`${name}.head`, head), scene.camera);
  const rootRay = pixelRay(checkPoint(`${name}.root`, root), scene.camera);
  if (!headRay || !rootRay) return { ok: false, reason: 'outside-calibration' };
  // The axis lies in the plane through the camera and both ends; the depth gives its tilt within that plane.
  const normal = normalize3(cross3(rootRay, headRay));
  if (norm3(normal) === 0) return { ok: false, reason: 'no-endpoints' };

  const { x1, y1 } = pixelBounds(box);
  const maskAt = maskReader(`${name}.mask`, mask, { x: x1, y: y1 });
  const body = fitEllipsoid(
    ellipse,
    Math.sqrt(ellipse.semiMinor / ellipse.semiMajor),
    scene,
    (pixel) => maskAt(pixel) > 0,
  );
  if (!body.ok) return body;
  const sight = across3(body.center, normal);
  const along = across3(subtract3(headRay, rootRay), sight);

  // A body that is round about its axis has spread = radius² I + (halfLength² − radius²) axis axisᵀ.
  const radiusSquared = spreadAlong(body, normal);
  const seenSquared = spreadAlong(body, along);
  const excess = seenSquared - radiusSquared;
  const tilt = spreadAlong(body, along, sight) / Math.max(excess, MIN_ELONGATION * seenSquared);
  const axis = normalize3(add3(along, sight, tilt));
  const halfLength = Math.sqrt(seenSquared + Math.max(excess, 0) * tilt ** 2);
  const middle = scale3(sight, dot3(body.center, sight));

  const tool = placeTool(scene, add3(middle, axis, -halfLength), scale3(axis, -1), across3(sight, axis));
  return {
    ok: true,
    kind: 'side',
    ...tool,
    center: transformPoint(body.center, scene.toRobot),
    root: tool.pose.position,
    head: add3(tool.pose.position, tool.approach, -2 * halfLength),
    axis: scale3(tool.approach, -1),
    length: 2 * halfLength,
    diameter: 2 * Math.sqrt(radiusSquared),
    coverage: body.coverage,
  };
}
