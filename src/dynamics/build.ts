// What a body's shape, stretch and mass make of it: its inertia, and the lengths that it is judged by.
import { columnsOf, compose, mapPoints, toMatrix } from '../math/affine.js';
import { dualOf } from '../math/frames.js';
import { distance, length, vec3, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import type { Build } from '../runtime/body-record.js';
import { KernelPrimitive } from '../runtime/kernel-primitive.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { byKind } from '../shapes/kinds.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { shellMoments } from './mass-mesh.js';
import { bodyMassProperties } from './mass.js';

/** However thin a body is, its size is this share of its radius. */
const THINNEST = 0.02;

/** Moments of inertia within this share are equal. */
const SAME_INERTIA = 1e-12;

/** No moment is less than this share of their sum, so that a needle's tensor can be inverted. */
const LEAST_MOMENT = 1e-9;

export interface MassChoice {
  mass: number | undefined;
  density: number | undefined;
}

const NO_INERTIA = [0, 0, 0, 0, 0, 0, 0, 0, 0];

function isDiagonalAndEven(matrix: ArrayLike<number>, tolerance: number): boolean {
  return NO_INERTIA.every(
    (_, i) => Math.abs(matrix[i] - (i % 4 ? 0 : matrix[0])) <= tolerance * Math.abs(matrix[0]),
  );
}

function radiusAbout(body: KernelShape, stretch: Float64Array, centre: Vec3): number {
  if (body.isEmpty) return 0;
  const outline = body.outline();
  if (!outline) return Infinity;
  const points = mapPoints(stretch, outline);
  let radius = 0;
  for (let at = 0; at < points.length; at += 3) {
    radius = Math.max(radius, distance(vectorAt(points, at), centre));
  }
  return radius;
}

function primitiveThickness({ kind, halves }: KernelPrimitive, stretch: Float64Array): number {
  if (kind === 'halfSpace') return Infinity;
  const [x, y, z] = halves;
  const extents = [x, kind === 'sphere' || kind === 'capsule' ? y + x : y, z];
  return Math.min(...extents.map((half, axis) => half * length(vectorAt(stretch, 3 * axis))));
}

/** About half of it, erring low. 0 when that is unknown. */
function thicknessOf(
  part: KernelShape,
  stretch: Float64Array,
  volume: number,
  radius: number,
): number {
  const body = byKind(part);
  if (body instanceof KernelPrimitive) return primitiveThickness(body, stretch);
  if (body.kind === 'pointCloud') return primitiveThickness(body.ball, stretch);
  if (volume === 0 || body.kind === 'heightField') return 0;
  // The factor lies between a plate's 1 and a rod's 2.
  if (body.kind === 'triangleMesh') return (1.5 * volume) / shellMoments(body, stretch).size;
  // As if the volume were spread over a disc, or for a concave shape over a sphere.
  const spread = volume / ((body.kind === 'convexHull' ? 2 : 4) * Math.PI * radius ** 2);
  if (body.kind === 'convexHull') return spread;
  const thinnest = body.leaves.reduce(
    (least, { shape, pose }) => Math.min(least, thicknessOf(shape, compose(stretch, pose), 0, 0)),
    Infinity,
  );
  return Math.max(spread, thinnest);
}

/** Without a choice of mass, the body is immovable and turns about the shape's origin. */
export function buildOf(shape: Shape, stretch: Float64Array, choice: MassChoice | null): Build {
  const body = shapeBody(shape, 'shape');
  const solid = choice && bodyMassProperties(shape, { ...choice, pose: toMatrix(stretch) });
  const centre = solid?.centerOfMass ?? vec3(0, 0, 0);
  const isBall =
    body instanceof KernelPrimitive && body.kind === 'sphere' && isDiagonalAndEven(stretch, 0);
  let radius = radiusAbout(body, stretch, centre);
  const thickness = thicknessOf(body, stretch, solid?.volume ?? 0, radius);
  if (isBall) radius = thickness;
  const lengths = { centre, isBall, radius, thickness };
  if (!solid) {
    const still = { inertia: NO_INERTIA, inverseInertia: NO_INERTIA, isIsotropic: true };
    return { ...lengths, ...still, mass: Infinity, size: radius > 0 ? radius : Infinity };
  }
  const sum = solid.inertia[0] + solid.inertia[4] + solid.inertia[8];
  const inertia = solid.inertia.map((value, i) => (i % 4 ? value : value + LEAST_MOMENT * sum));
  return {
    ...lengths,
    mass: solid.mass,
    inertia,
    inverseInertia: dualOf(columnsOf(inertia)).flatMap(({ x, y, z }) => [x, y, z]),
    isIsotropic: isDiagonalAndEven(inertia, SAME_INERTIA),
    size: Math.max(thickness, THINNEST * radius),
  };
}

/** The same body, which no torque can turn. */
export function withLockedRotation(build: Build): Build {
  return { ...build, inverseInertia: NO_INERTIA, isIsotropic: true };
}
