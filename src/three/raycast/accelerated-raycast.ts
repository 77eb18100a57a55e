import {
  type BatchedMesh,
  type InstancedMesh,
  type Intersection,
  type Line,
  Mesh,
  type Object3D,
  type Points,
  type Raycaster,
} from 'three';
import { describe, SolidhitError } from '../../math/errors.js';
import { pickBatch, pickInstances } from './instances.js';
import { pickMesh } from './meshes.js';
import { pickLine, pickPoints } from './points-and-lines.js';

declare module 'three' {
  interface Raycaster {
    /** Whether `acceleratedRaycast` gives only each object's nearest hit. Default: false. */
    firstHitOnly?: boolean;
  }
}

type Flags = Partial<
  Record<
    `is${'Mesh' | 'InstancedMesh' | 'BatchedMesh' | 'Points' | 'Line' | 'LineSegments2'}`,
    boolean
  >
>;

/** Of Mesh, Points and Line; of SkinnedMesh; and of InstancedMesh and BatchedMesh. */
const CLASS_MARKS = ['updateMorphTargets', 'applyBoneTransform', 'setMatrixAt'];

/** The object whose class's raycast is running, which may call ours as `super.raycast`. */
let deferred: Object3D | null = null;

/** Whether ours was assigned to the object over a raycast that a subclass of three.js's wrote. */
function hidesSubclass(object: Object3D): boolean {
  let level = Object.getPrototypeOf(object) as Object3D;
  if (level.raycast === acceleratedRaycast || level.raycast === Mesh.prototype.raycast)
    return false;
  if (object.raycast !== acceleratedRaycast || object === deferred) return false;
  while (!Object.hasOwn(level, 'raycast')) level = Object.getPrototypeOf(level) as Object3D;
  // A page may hold two three.js, so its classes are known by a method that they bring in.
  const parent = Object.getPrototypeOf(level) as object;
  return !CLASS_MARKS.some((name) => name in level && !(name in parent));
}

/** The raycast that the object's class has for itself, as those of sprites and fat lines do. */
function raycastByClass(object: Object3D, raycaster: Raycaster, hits: Intersection[]): void {
  const { raycast } = Object.getPrototypeOf(object) as Object3D;
  if (raycast !== acceleratedRaycast) {
    const outer = deferred;
    deferred = object;
    try {
      return raycast.call(object, raycaster, hits);
    } finally {
      deferred = outer;
    }
  }
  if (!(object as Flags).isBatchedMesh) return;
  throw new SolidhitError(
    'UNSUPPORTED',
    'This release of three.js is too old for acceleratedRaycast on a BatchedMesh; leave BatchedMesh.prototype.raycast as it is.',
  );
}

/**
 * A `raycast` for meshes, points and lines that gives the hits of three.js's own, by a hierarchy.
 * Assign it to an object or to a prototype. A geometry's tree is built on first use, follows
 * `needsUpdate`, and is freed by the geometry's `dispose()`.
 */
export function acceleratedRaycast(
  this: Object3D,
  raycaster: Raycaster,
  intersects: Intersection[],
): void {
  if (!this?.isObject3D || !raycaster?.ray || !Array.isArray(intersects)) {
    throw new SolidhitError(
      'INVALID_OPTION',
      `acceleratedRaycast was called on ${describe(this)} with ${describe(raycaster)}; assign it ` +
        'to mesh.raycast, and call raycaster.intersectObject(mesh).',
    );
  }
  const flags = this as Flags;
  const isKnown = flags.isBatchedMesh
    ? '_instanceInfo' in this
    : (flags.isMesh && !flags.isLineSegments2) || flags.isPoints || flags.isLine;
  if (!isKnown || hidesSubclass(this)) return raycastByClass(this, raycaster, intersects);
  const { geometry, material } = this as Mesh;
  // Positions that live on the GPU alone have no getters.
  if (!geometry.attributes.position?.getX) return;
  if (flags.isPoints) return pickPoints(this as Points, raycaster, intersects);
  if (flags.isLine) return pickLine(this as Line, raycaster, intersects);
  if (!material) return;
  if (flags.isBatchedMesh) pickBatch(this as BatchedMesh, raycaster, intersects);
  else if (flags.isInstancedMesh) pickInstances(this as InstancedMesh, raycaster, intersects);
  else pickMesh(this as Mesh, raycaster, intersects);
}
