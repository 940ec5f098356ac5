// A stand-in for a robot's camera: it drives along a row of ray-cast dragon fruit.
import type { Frame, RgbdFrame, RigidTransform } from 'orchard-vision';
import { along, castRays, dot, rayOf, senseDepth, type Lens, type Spheroid, type Vector } from './render.js';

export type Shot = RgbdFrame & { image: Frame; toRobot: RigidTransform };

const FRAMES = 14;
/** Metres a frame, to the right. */
const SPEED = 0.012;
const FAULTS = { noise: 0.002, holes: 0.2, flying: 0.2 };
const COLORS = { skin: [225, 40, 95], flower: [235, 215, 70], leaves: [45, 95, 50] };

function fruit(center: Vector, towards: Vector): Spheroid {
  return {
    center,
    axis: along([0, 0, 0], towards, 1 / Math.hypot(...towards)),
    halfLength: 0.055,
    radius: 0.04,
  };
}

/** In the first frame's camera coordinates. */
const ROW = [
  fruit([-0.07, -0.1, 0.55], [-1, -0.4, 0.2]),
  fruit([0.07, 0.02, 0.5], [0, 0, -1]),
  fruit([0.24, -0.13, 0.62], [1, -0.7, -0.3]),
  fruit([-0.1, 0.13, 0.7], [-0.5, 1, -0.3]),
  fruit([0.3, 0.12, 0.66], [1, 0.5, 0.1]),
  fruit([0.1, -0.27, 0.95], [0, 0.25, -1]),
];

/** The robot's base has x ahead, y to the left and z up. The camera rides 0.4 m above it. */
function cameraToRobot(frame: number): RigidTransform {
  return { translation: { x: 0, y: -SPEED * frame, z: 0.4 }, rotation: { x: -0.5, y: 0.5, z: -0.5, w: 0.5 } };
}

export async function* driveAlongRow(camera: Lens): AsyncGenerator<Shot> {
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  for (let frame = 0; frame < FRAMES; frame++) {
    const bodies = ROW.map((body) => ({ ...body, center: along(body.center, [-1, 0, 0], SPEED * frame) }));
    const view = castRays(bodies, camera, 1.3);
    const { width, height } = view;
    const data = new Uint8Array(3 * width * height);
    view.body.forEach((index, i) => {
      const hit =
        index >= 0 && along([0, 0, 0], rayOf(camera, i % width, Math.floor(i / width)), view.depth[i]);
      data.set(hit ? shade(bodies[index], hit) : COLORS.leaves, 3 * i);
    });
    yield {
      image: { data, width, height },
      depth: senseDepth(view, FAULTS, random),
      camera,
      toRobot: cameraToRobot(frame),
    };
  }
}

function shade({ center, axis, halfLength }: Spheroid, point: Vector): number[] {
  const offset = along(point, center, -1);
  const light = 0.7 - (0.3 * offset[2]) / Math.hypot(...offset);
  return (dot(offset, axis) > 0.8 * halfLength ? COLORS.flower : COLORS.skin).map((value) => value * light);
}
