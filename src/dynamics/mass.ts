import { IDENTITY, compose } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import { badOption, readOptions } from '../math/options.js';
import { copyPose, type Pose } from '../math/pose.js';
import { MAX_MAGNITUDE, type Vec3 } from '../math/vectors.js';
import type { Leaf } from '../runtime/compound-record.js';
import type { KernelCloud } from '../runtime/kernel-cloud.js';
import type { KernelMesh } from '../runtime/kernel-mesh.js';
import type { KernelShape } from '../runtime/kernel-shape.js';
import { CompoundBody, MOST_LEAVES } from '../shapes/compound.js';
import { byKind } from '../shapes/kinds.js';
import { shapeBody } from '../shapes/shape-handle.js';
import type { Shape } from '../shapes/shape.js';
import { enclosedMoments, shellMoments } from './mass-mesh.js';
import {
  meanSquareFrom,
  type Moments,
  noMoments,
  poseMoments,
  primitiveMoments,
  sumMoments,
} from './mass-moments.js';
import { boxAround, Child } from './mass-pieces.js';
import { unionMoments, viewOf } from './mass-union.js';

/** The result of `massProperties`. */
export interface MassProperties {
  /** In cubic length units. */
  volume: number;
  /** The volume times the density. */
  mass: number;
  /** In the shape's frame or, with a pose, in the world. */
  centerOfMass: Vec3;
  /** The symmetric tensor as nine numbers, about the centre of mass. */
  inertia: number[];
}

/** How heavy a shape is, and where. */
export interface MassOptions {
  /** Mass for each unit of volume. Default 1. */
  density?: number;
  /** The whole mass, instead of a density. */
  mass?: number;
  /** The results are those of the posed shape, in the axes that it is posed in. */
  pose?: Pose;
}

/** So that many bodies of one shape integrate it once. */
const known = /* @__PURE__ */ new WeakMap<KernelShape, { revision: number; moments: Moments }>();

/**
 * The volume, mass, centre of mass and inertia of a solid of even density. Where a compound's
 * children or a mesh's shells overlap, they are those of the union, to 1%.
 */
export function massProperties(shape: Shape, options?: MassOptions): MassProperties {
  return findMassProperties(shape, options, false);
}

/** As massProperties, but a surface that is given a `mass` is a thin shell, of volume 0. */
export function bodyMassProperties(shape: Shape, options?: MassOptions): MassProperties {
  return findMassProperties(shape, options, true);
}

function findMassProperties(
  shape: Shape,
  options: MassOptions | undefined,
  allowsShell: boolean,
): MassProperties {
  const given = readOptions(options, 'massProperties', ['density', 'mass', 'pose']);
  const density = readPositive(given.density, 'density');
  const mass = readPositive(given.mass, 'mass');
  if (mass !== undefined && density !== undefined) {
    throw new SolidhitError('INVALID_OPTION', 'Both mass and density were given; pass only one.');
  }
  const pose = copyPose(given.pose ?? null);
  const body = shapeBody(shape, 'shape');

  const solid = poseMoments(solidMoments(body), pose);
  if (solid.size > 0) return describeMass(solid, solid.size, mass ?? solid.size * (density ?? 1));
  const shell = surfaceMoments(body, pose);
  if (shell.size > 0 && allowsShell && mass !== undefined) return describeMass(shell, 0, mass);
  const remedies = ['give it some thickness'];
  if (shell.size > 0 && shape.kind !== 'convexHull') {
    remedies.push('make a mesh that has holes or faces inward with solid: true');
  }
  if (shell.size > 0 && allowsShell) remedies.push('pass a mass to treat it as a thin shell');
  throw new SolidhitError(
    'INVALID_GEOMETRY',
    `shape is a ${shape.kind} with no volume, so it has no mass; ${remedies.join(', or ')}.`,
  );
}

export function readPositive(value: number | undefined, name: string): number | undefined {
  if (value === undefined) return value;
  if (typeof value === 'number' && value >= 1 / MAX_MAGNITUDE && value <= MAX_MAGNITUDE) {
    return value;
  }
  throw badOption(name, value, `a positive number, from ${1 / MAX_MAGNITUDE} to ${MAX_MAGNITUDE}`);
}

function describeMass({ centre, spread }: Moments, volume: number, mass: number): MassProperties {
  // The other two squares are added, since taking one from the trace would cancel for a thin rod.
  const inertia = Array.from(
    spread,
    (product, i) => mass * (i % 4 ? -product : spread[(i + 4) % 12] + spread[(i + 8) % 12]) + 0,
  );
  if (![volume, ...inertia].every(Number.isFinite) || !(inertia[0] + inertia[4] > 0)) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `The inertia of a shape of volume ${volume} and mass ${mass} is beyond float64; use other units.`,
    );
  }
  const [x, y, z] = centre.map((value) => value + 0);
  return { volume, mass, centerOfMass: { x, y, z }, inertia };
}

/** The mesh that is its surface, if one is. */
function meshOf(shape: KernelShape): KernelMesh | null {
  const body = byKind(shape);
  return body.kind === 'triangleMesh' ? body : body.kind === 'convexHull' ? body.surface : null;
}

function solidMoments(body: KernelShape): Moments {
  const { revision } = body;
  const earlier = known.get(body);
  if (earlier?.revision === revision) return earlier.moments;
  const moments = integrate(body);
  known.set(body, { revision, moments });
  return moments;
}

function integrate(shape: KernelShape): Moments {
  const body = byKind(shape);
  switch (body.kind) {
    case 'triangleMesh':
    case 'convexHull':
      return enclosedMoments(meshOf(body) as KernelMesh, body.isConvex);
    case 'compound':
      return compoundMoments(body.leaves);
    case 'pointCloud':
      return compoundMoments(ballsOf(body));
    case 'heightField':
      throw new SolidhitError(
        'UNSUPPORTED',
        "shape is or holds a heightField, which is ground and has no mass; use a body of type 'fixed' or 'kinematic'.",
      );
    default:
      return primitiveMoments(body);
  }
}

function ballsOf(cloud: KernelCloud): Leaf[] {
  if (cloud.pieceCount > MOST_LEAVES) {
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      `A pointCloud of ${cloud.pieceCount} points is past the limit of ${MOST_LEAVES} for finding a mass; thin it, or keep it fixed.`,
    );
  }
  const positions = cloud.viewPositions();
  const balls: Leaf[] = [];
  for (let at = 0; at < positions.length; at += 3) {
    if (Number.isNaN(positions[at])) continue;
    const pose = Float64Array.from(IDENTITY);
    pose.set(positions.subarray(at, at + 3), 9);
    balls.push({ shape: cloud.ball, pose, part: at / 3 });
  }
  return balls;
}

function compoundMoments(leaves: readonly Leaf[]): Moments {
  const solids = leaves
    .map((leaf) => ({ ...leaf, moments: poseMoments(solidMoments(leaf.shape), leaf.pose) }))
    .filter(({ moments }) => moments.size > 0);
  const sum = sumMoments(solids.map(({ moments }) => moments));
  if (solids.length < 2 || !Number.isFinite(sum.size)) return sum;

  const view = viewOf(sum);
  const boxes = new Map<KernelShape, Float64Array>();
  const children = solids.map(({ shape, pose, moments }) => {
    const box = boxes.get(shape) ?? boxAround(shape, solidMoments(shape));
    boxes.set(shape, box);
    // Half of the lines go by a child's share of the volume, and half by its share of the inertia.
    const leverage = meanSquareFrom(sum.centre, moments) / meanSquareFrom(sum.centre, sum);
    return new Child(shape, compose(view, pose), box, (moments.size / sum.size) * (1 + leverage));
  });
  return unionMoments(sum, (visit) => children.forEach((child) => visit(child)));
}

function surfaceMoments(body: KernelShape, outer: Float64Array): Moments {
  return sumMoments(
    leavesOf(body).map(({ shape, pose }) => {
      const mesh = meshOf(shape);
      return mesh ? shellMoments(mesh, compose(outer, pose)) : noMoments();
    }),
  );
}

function leavesOf(body: KernelShape): readonly { shape: KernelShape; pose: Float64Array }[] {
  return body instanceof CompoundBody ? body.leaves : [{ shape: body, pose: IDENTITY }];
}
