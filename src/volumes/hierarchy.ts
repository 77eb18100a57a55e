import { frameAround, rotationOf } from '../math/frames.js';
import { badOption, readOptions } from '../math/options.js';
import { add, dot, subtract, sumOfSizes, unit, vectorAt } from '../math/vec3.js';
import type { Vec3 } from '../math/vectors.js';
import { CD, HIERARCHIES, type Hierarchy, readHierarchy } from '../runtime/hierarchy.js';
import { copyLeaves, copyVolumes, type TreeSlab, type TreeVolume } from '../runtime/inspect.js';
import { meshBody, type TriangleMesh } from '../shapes/triangle-mesh.js';
import { directionsOf } from './dop-directions.js';
import {
  type Aabb,
  type BoundingSphere,
  type Dop,
  type Obb,
  ROUNDING,
  type Volume,
} from './volume.js';

/** The kind of volume that each hierarchy is made of. */
export interface VolumeOf {
  /** Oriented boxes. */
  obb: Obb;
  /** Boxes along the mesh's own axes. */
  aabb: Aabb;
  /** Spheres. */
  sphere: BoundingSphere;
  /** 18-DOPs. */
  dop18: Dop;
  /** 18-DOPs, with a convex patch in each leaf. */
  cd: Dop;
}

const CONVERTERS: { [H in Hierarchy]: (volume: TreeVolume) => VolumeOf[H] } = {
  obb: toObb,
  aabb: toAabb,
  sphere: toSphere,
  dop18: toDop,
  cd: toDop,
};

/**
 * A hierarchy's volumes at one depth, in the mesh's own coordinates. Leaves above that depth are
 * included, so the list always covers the mesh.
 */
export function listVolumes<H extends Hierarchy = 'obb'>(
  mesh: TriangleMesh,
  options: {
    /** 0 is the root, and Infinity gives the leaves. */
    depth: number;
    /** Default: 'obb'. */
    hierarchy?: H;
  },
): VolumeOf[H][];
export function listVolumes(
  mesh: TriangleMesh,
  options: { depth: number; hierarchy?: Hierarchy },
): Volume[] {
  const { depth, hierarchy } = readOptions(options, 'listVolumes', ['depth', 'hierarchy']);
  if (typeof depth !== 'number' || depth < 0 || depth !== Math.floor(depth)) {
    throw badOption('depth', depth, 'a whole number from 0 up, or Infinity for the leaves');
  }
  const kind = readHierarchy(hierarchy);
  return copyVolumes<Volume>(meshBody(mesh, 'mesh'), kind, depth, CONVERTERS[HIERARCHIES[kind]]);
}

/** The triangle indices of each convex patch, in the order of the leaves of the 'cd' hierarchy. */
export function listPatches(mesh: TriangleMesh): number[][] {
  return copyLeaves(meshBody(mesh, 'mesh'), CD);
}

/** A tree's own padding covers its float32. This covers the move back to the mesh's coordinates. */
function paddingOf({ center }: TreeVolume): number {
  return ROUNDING * sumOfSizes(center);
}

function halfExtentsOf(volume: TreeVolume): Vec3 {
  const halves = volume.slabs.map(({ half }) => half + paddingOf(volume));
  return vectorAt(halves, 0);
}

function toSphere(volume: TreeVolume): BoundingSphere {
  return { kind: 'sphere', center: volume.center, radius: volume.radius + paddingOf(volume) };
}

function toAabb(volume: TreeVolume): Aabb {
  const half = halfExtentsOf(volume);
  return { kind: 'aabb', min: subtract(volume.center, half), max: add(volume.center, half) };
}

function toObb(volume: TreeVolume): Obb {
  const [u, v] = volume.slabs.map(({ direction }) => unit(direction) as Vec3);
  const rotation = rotationOf(frameAround(u, v));
  return { kind: 'obb', center: volume.center, halfExtents: halfExtentsOf(volume), rotation };
}

function toDop(volume: TreeVolume): Dop {
  const dop: Dop = { kind: 'dop', k: 18, min: [], max: [] };
  for (const wanted of directionsOf(18)) {
    // The tree has the same directions in another order, some of them reversed.
    const sign = ({ direction }: TreeSlab): number => dot(direction, wanted) / dot(wanted, wanted);
    const isParallel = (slab: TreeSlab): boolean =>
      Math.abs(sign(slab)) === 1 && sumOfSizes(slab.direction) === sumOfSizes(wanted);
    const slab = volume.slabs.find(isParallel) as TreeSlab;
    const half = slab.half + paddingOf(volume);
    dop.min.push(sign(slab) * slab.middle - half);
    dop.max.push(sign(slab) * slab.middle + half);
  }
  return dop;
}
