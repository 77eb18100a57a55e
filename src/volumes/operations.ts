// What every kind of volume can do. Arguments are never changed, and results are fresh.
import { copyPose, type Pose } from '../math/pose.js';
import { readVector, type Vec3Like } from '../math/vectors.js';
import { aabbContains, aabbsOverlap, mergeAabbs, transformAabb } from './aabb.js';
import { dopContains, dopContainsPoint, dopsOverlap, mergeDops, transformDop } from './dop.js';
import { mergeObbs, obbContains, obbContainsPoint, obbsOverlap, transformObb } from './obb.js';
import { readAlike, readVolume } from './read.js';
import { mergeSpheres, sphereContains, spheresOverlap, transformSphere } from './sphere.js';
import type { SameKind, Volume } from './volume.js';

/** A volume of the same kind that contains this one at a pose. */
export function transformVolume<V extends Volume>(volume: V, pose: Pose): SameKind<V>;
export function transformVolume(volume: Volume, pose: Pose): Volume {
  const own = readVolume(volume, 'volume');
  if (pose === null) return own;
  const affine = copyPose(pose);
  switch (own.kind) {
    case 'sphere':
      return transformSphere(own, affine);
    case 'aabb':
      return transformAabb(own, affine);
    case 'obb':
      return transformObb(own, affine);
    case 'dop':
      return transformDop(own, affine);
  }
}

/** A volume that contains two of one kind. */
export function mergeVolumes<V extends Volume>(a: V, b: SameKind<V>): SameKind<V>;
export function mergeVolumes(a: Volume, b: Volume): Volume {
  const own = readVolume(a, 'a');
  switch (own.kind) {
    case 'sphere':
      return mergeSpheres(own, readAlike(own, b, 'b'));
    case 'aabb':
      return mergeAabbs(own, readAlike(own, b, 'b'));
    case 'obb':
      return mergeObbs(own, readAlike(own, b, 'b'));
    case 'dop':
      return mergeDops(own, readAlike(own, b, 'b'));
  }
}

/** Whether a point is inside a volume or on its boundary. */
export function volumeContainsPoint(volume: Volume, point: Vec3Like): boolean {
  const own = readVolume(volume, 'volume');
  const at = readVector(point, 'point', 'INVALID_GEOMETRY');
  switch (own.kind) {
    case 'sphere':
      return sphereContains(own, { center: at, radius: 0 });
    case 'aabb':
      return aabbContains(own, { min: at, max: at });
    case 'obb':
      return obbContainsPoint(own, at);
    case 'dop':
      return dopContainsPoint(own, at);
  }
}

/** Whether all of `inner` is in `outer`, which is of the same kind. DOPs are compared by slabs. */
export function volumeContainsVolume<V extends Volume>(outer: V, inner: SameKind<V>): boolean {
  const own = readVolume(outer, 'outer');
  switch (own.kind) {
    case 'sphere':
      return sphereContains(own, readAlike(own, inner, 'inner'));
    case 'aabb':
      return aabbContains(own, readAlike(own, inner, 'inner'));
    case 'obb':
      return obbContains(own, readAlike(own, inner, 'inner'));
    case 'dop':
      return dopContains(own, readAlike(own, inner, 'inner'));
  }
}

/**
 * Whether two volumes of one kind share a point. Touching counts, and false is always right. DOPs
 * are compared by slabs, so for k > 6 two that only another direction separates give true.
 */
export function volumesOverlap<V extends Volume>(a: V, b: SameKind<V>): boolean {
  const own = readVolume(a, 'a');
  switch (own.kind) {
    case 'sphere':
      return spheresOverlap(own, readAlike(own, b, 'b'));
    case 'aabb':
      return aabbsOverlap(own, readAlike(own, b, 'b'));
    case 'obb':
      return obbsOverlap(own, readAlike(own, b, 'b'));
    case 'dop':
      return dopsOverlap(own, readAlike(own, b, 'b'));
  }
}
