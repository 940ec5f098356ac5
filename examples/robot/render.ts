// A small ray caster that stands in for an RGB-D camera. It shares no code with the library that it exercises.

export type Vector = [number, number, number];

/** A fruit: round about `axis`, a unit vector from root to head. All lengths are in metres. */
export interface Spheroid {
  center: Vector;
  axis: Vector;
  halfLength: number;
  radius: number;
}

/** A stalk has a spheroid's fields, but straight sides. */
export type Body = Spheroid & { isStalk?: boolean };

export interface Lens {
  width: number;
  height: number;
  fx: number;
  fy: number;
  cx: number;
  cy: number;
}

/** Per pixel: the depth, and the index of the body that was hit or -1. */
export interface View {
  width: number;
  height: number;
  depth: Float32Array;
  body: Int16Array;
}

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

export const along = (from: Vector, way: Vector, distance: number): Vector => [
  from[0] + distance * way[0],
  from[1] + distance * way[1],
  from[2] + distance * way[2],
];

export const rayOf = (lens: Lens, x: number, y: number): Vector => [
  (x - lens.cx) / lens.fx,
  (y - lens.cy) / lens.fy,
  1,
];

export const pixelOf = (lens: Lens, [x, y, z]: Vector): { x: number; y: number } => ({
  x: lens.cx + (lens.fx * x) / z,
  y: lens.cy + (lens.fy * y) / z,
});

/** Renders bodies, given in the camera's frame, before a wall at depth `wall`. */
export function castRays(bodies: Body[], lens: Lens, wall: number): View {
  const { width, height } = lens;
  const view = {
    width,
    height,
    depth: new Float32Array(width * height).fill(wall),
    body: new Int16Array(width * height).fill(-1),
  };
  bodies.forEach((body, index) => {
    const middle = pixelOf(lens, body.center);
    const reach = (1.5 * lens.fx * body.halfLength) / (body.center[2] - body.halfLength);
    for (let y = Math.max(0, Math.floor(middle.y - reach)); y < Math.min(height, middle.y + reach); y++) {
      for (let x = Math.max(0, Math.floor(middle.x - reach)); x < Math.min(width, middle.x + reach); x++) {
        const depth = intersect(body, rayOf(lens, x, y));
        if (!(depth < view.depth[y * width + x])) continue;
        view.depth[y * width + x] = depth;
        view.body[y * width + x] = index;
      }
    }
  });
  return view;
}

/** The depth at which a ray first meets a body, or NaN. */
function intersect({ center, axis, halfLength, radius, isStalk }: Body, ray: Vector): number {
  const squash = isStalk ? 1 : 1 - (radius / halfLength) ** 2;
  const rayAlong = dot(ray, axis);
  const centerAlong = dot(center, axis);
  const a = dot(ray, ray) - squash * rayAlong ** 2;
  const b = dot(ray, center) - squash * rayAlong * centerAlong;
  const c = dot(center, center) - squash * centerAlong ** 2 - radius ** 2;
  const depth = (b - Math.sqrt(b * b - a * c)) / a;
  return Math.abs(depth * rayAlong - centerAlong) <= halfLength ? depth : NaN;
}

/** What is wrong with a depth camera. */
export interface Faults {
  /** The standard deviation, in metres. */
  noise: number;
  /** The share of pixels with no depth. */
  holes: number;
  /** The share of pixels on either side of an edge that land somewhere between its two surfaces. */
  flying: number;
}

/** A view's depth as a camera reports it, in millimetres. */
export function senseDepth(
  { width, height, depth, body }: View,
  faults: Faults,
  random: () => number,
): { data: Uint16Array; width: number; height: number } {
  const data = new Uint16Array(depth.length);
  const steps = [1, -1, width, -width];
  for (let i = 0; i < depth.length; i++) {
    if (random() < faults.holes) continue;
    let value = depth[i] + faults.noise * gaussian(random);
    for (const step of steps) {
      if ((body[i + step] ?? body[i]) === body[i]) continue;
      if (random() < faults.flying) value += random() * (depth[i + step] - depth[i]);
      break;
    }
    data[i] = Math.round(1000 * value);
  }
  return { data, width, height };
}

export function gaussian(random: () => number): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
