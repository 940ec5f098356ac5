import type { Ellipse, Point } from '../../core/types.js';
import { pixelRay } from '../../geometry/camera/camera.js';
import { centerToEdge, edgeToCenter } from '../../geometry/half-pixel.js';
import { add, cross, dot, lerp, scale, subtract, unitVector } from '../../geometry/vector.js';
import type { Scene } from './scene.js';

/** An ellipse on the plane z = 1, free of the lens: the points `center + u × first + v × second`, u² + v² = 1. */
export interface Outline {
  center: Point;
  first: Point;
  second: Point;
}

export interface SurfaceSamples {
  points: { u: number; v: number; depth: number }[];
  /** The depth pixels that were looked at, holes and hidden ones included. */
  tried: number;
}

/** The share of the radius that is sampled. The rim is where depth cameras fail. */
const INNER = 0.88;
const MAX_SAMPLES = 1000;

export function undistortOutline(
  { center, semiMajor, semiMinor, angle }: Ellipse,
  scene: Scene,
): Outline | undefined {
  const major = scale(unitVector(angle), semiMajor);
  const minor = scale(unitVector(angle + Math.PI / 2), semiMinor);
  const ends = [add(center, major), subtract(center, major), add(center, minor), subtract(center, minor)];
  const [a, b, c, d] = ends.map((end) => pixelRay(end, scene.camera));
  if (!a || !b || !c || !d) return undefined;
  return {
    center: lerp(lerp(a, b, 0.5), lerp(c, d, 0.5), 0.5),
    first: scale(subtract(a, b), 0.5),
    second: scale(subtract(c, d), 0.5),
  };
}

/** The rows that take a point of the camera's frame to u × z and v × z. */
export function outlineRows({ center, first, second }: Outline): number[][] {
  const area = cross(first, second);
  return [
    { x: second.y / area, y: -second.x / area },
    { x: -first.y / area, y: first.x / area },
  ].map((row) => [row.x, row.y, -dot(row, center)]);
}

/** The depth on an even grid of depth pixels inside an outline. */
export function sampleSurface(
  ellipse: Ellipse,
  outline: Outline,
  scene: Scene,
  isVisible: (pixel: Point) => boolean,
): SurfaceSamples {
  const { center, semiMajor, semiMinor } = ellipse;
  const { pitch } = scene;
  const area = Math.PI * INNER ** 2 * semiMajor * Math.max(semiMinor, semiMajor / 4);
  const step = pitch * Math.ceil(Math.sqrt(area / MAX_SAMPLES) / pitch);
  const reach = Math.ceil(semiMajor / step);
  const snap = (value: number) => edgeToCenter((Math.floor(centerToEdge(value) / pitch) + 0.5) * pitch);
  const origin = { x: snap(center.x), y: snap(center.y) };
  const [toU, toV] = outlineRows(outline);
  const samples: SurfaceSamples = { points: [], tried: 0 };
  for (let row = -reach; row <= reach; row++) {
    for (let column = -reach; column <= reach; column++) {
      const pixel = { x: origin.x + column * step, y: origin.y + row * step };
      const ray = pixelRay(pixel, scene.camera);
      if (!ray) continue;
      const u = toU[0] * ray.x + toU[1] * ray.y + toU[2];
      const v = toV[0] * ray.x + toV[1] * ray.y + toV[2];
      if (!(u * u + v * v <= INNER ** 2)) continue;
      samples.tried++;
      const depth = scene.depthAt(pixel.x, pixel.y);
      if (depth > 0 && isVisible(pixel)) samples.points.push({ u, v, depth });
    }
  }
  return samples;
}
