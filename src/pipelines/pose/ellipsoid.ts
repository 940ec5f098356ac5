import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { median } from '../../core/median.js';
import type { Ellipse, Point, Result } from '../../core/types.js';
import type { Point3 } from '../../geometry/camera/types.js';
import { toArray3 } from '../../geometry/camera/vector3.js';
import { cross, dot } from '../../geometry/vector.js';
import { fitDome, type Dome, type DomeSample } from './dome.js';
import { outlineRows, sampleSurface, undistortOutline, type Outline } from './outline.js';
import type { Scene } from './scene.js';
import type { PickFailure } from './types.js';

/** In the camera's frame: the points p with (p − center)ᵀ spread⁻¹ (p − center) = 1. */
export interface Ellipsoid {
  center: Point3;
  spread: Matrix;
}

const MIN_SAMPLES = 30;
const MIN_COVERAGE = 0.3;
/** In radii. The middle of a half disc is at 0.37. */
const MAX_LOPSIDEDNESS = 0.45;
/** In radii. A surface rougher than this is foliage, or noise. */
const MAX_NOISE = 0.25;
/** A fruit's half-depth in radii. Cameras that smooth their depth flatten fruit, but not their nearest point. */
const RISE = { min: 0.7, max: 1.7 };

/**
 * The body whose outline in the photo is `ellipse`, from the depth of its surface as a whole.
 * @param rise - The half-depth that is expected, as a multiple of the outline's mean radius.
 */
export function fitEllipsoid(
  ellipse: Ellipse,
  rise: number,
  scene: Scene,
  isVisible: (pixel: Point) => boolean = () => true,
): Result<Ellipsoid & { coverage: number }, PickFailure> {
  const outline = undistortOutline(ellipse, scene);
  if (!outline) return { ok: false, reason: 'outside-calibration' };
  const { points, tried } = sampleSurface(ellipse, outline, scene, isVisible);
  if (!isEnough(points, tried)) return { ok: false, reason: 'too-little-depth' };

  // The centre's rough depth, and the radius as a share of it. Off the optical axis, outlines are stretched.
  const stretch = (1 + dot(outline.center, outline.center)) ** 0.75;
  const radius = Math.sqrt(Math.abs(cross(outline.first, outline.second))) / stretch;
  const distance = median(points.map(({ depth }) => depth)) * (1 + 0.8 * rise * radius);
  const { dome, inliers, noise } = fitDome(
    points.map(({ u, v, depth }) => ({ u, v, height: (distance / depth - 1) / radius })),
    rise,
  );
  const body = noise <= MAX_NOISE && isEnough(inliers, tried) && toEllipsoid(dome, outline, distance, radius);
  return body
    ? { ok: true, ...body, coverage: inliers.length / tried }
    : { ok: false, reason: 'uneven-depth' };
}

/** aᵀ spread b. With one unit vector twice, it is the square of the body's half-extent that way. */
export function spreadAlong({ spread }: Ellipsoid, a: Point3, b = a): number {
  return Matrix.rowVector(toArray3(a))
    .mmul(spread)
    .dot(Matrix.rowVector(toArray3(b)));
}

function isEnough(points: Pick<DomeSample, 'u' | 'v'>[], tried: number): boolean {
  if (points.length < Math.max(MIN_SAMPLES, MIN_COVERAGE * tried)) return false;
  const total = (key: 'u' | 'v') => points.reduce((sum, point) => sum + point[key], 0);
  return Math.hypot(total('u'), total('v')) <= MAX_LOPSIDEDNESS * points.length;
}

/** With p a point, the dome says (1 − plane · p)² = pᵀ cone p, which is a quadric. */
function toEllipsoid(dome: Dome, outline: Outline, distance: number, radius: number): Ellipsoid | undefined {
  const [level, slopeU, slopeV, fitted, qu, qv, quu, quv, qvv] = dome;
  const rise = Math.min(Math.max(fitted, RISE.min), RISE.max);
  const unit = radius / distance;
  const basis = new Matrix([...outlineRows(outline), [0, 0, 1]]);
  const plane = Matrix.rowVector([slopeU, slopeV, level + fitted - rise + 1 / radius])
    .mul(unit)
    .mmul(basis);
  const conic = new Matrix([
    [-quu, -quv / 2, qu / 2],
    [-quv / 2, -qvv, qv / 2],
    [qu / 2, qv / 2, 1],
  ]);
  const cone = basis
    .transpose()
    .mmul(conic)
    .mmul(basis)
    .mul((rise * unit) ** 2);
  const form = plane.transpose().mmul(plane).sub(cone);
  // Rounding leaves it a hair off symmetric, which Cholesky refuses.
  const factors = new CholeskyDecomposition(Matrix.add(form, form.transpose()).div(2));
  if (!factors.isPositiveDefinite()) return undefined;
  const inverse = factors.solve(Matrix.eye(3));
  const center = plane.mmul(inverse);
  const size = center.dot(plane) - 1;
  const [x, y, z] = center.to1DArray();
  return size > 0 && z > 0 ? { center: { x, y, z }, spread: inverse.mul(size) } : undefined;
}
