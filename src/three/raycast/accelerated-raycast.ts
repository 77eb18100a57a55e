import type {
  BatchedMesh,
  InstancedMesh,
  Intersection,
  Line,
  Mesh,
  Object3D,
  Points,
  Raycaster,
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

/** The raycast that the object's class has for itself, as those of sprites and fat lines do. */
function raycastByClass(object: Object3D, raycaster: Raycaster, hits: Intersection[]): void {
  const { raycast } = Object.getPrototypeOf(object) as Object3D;
  if (raycast !== acceleratedRaycast) return raycast.call(object, raycaster, hits);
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
  if (!isKnown) return raycastByClass(this, raycaster, intersects);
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
