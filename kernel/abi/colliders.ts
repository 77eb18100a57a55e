// A world's colliders, side by side in memory that the runtime provides and writes their poses to.
import { Static, Structs } from '../memory/pointers';
import { UNUSED_POINT } from '../midphase/containment';
import { findMeeting, Meeting } from '../midphase/mesh-mesh/mesh-pair';
import { Proximity } from '../narrowphase/proximity';
import { NO_CACHE } from '../narrowphase/separation';
import { findNearest } from '../queries/distance/distance';
import { PosedShape, WHOLE } from '../shapes/posed-shape';
import { Shape } from '../shapes/shape';

export { PosedShape };

const nearest = Static.of<Proximity>();

export function setColliderShape(colliders: Structs<PosedShape>, slot: i32, shape: Shape): void {
  colliders.at(slot).shape = shape;
  colliders.at(slot).child = WHOLE;
}

/** Both shapes have been readied: two meshes with trees of any one kind. */
export function collidersMeet(colliders: Structs<PosedShape>, slotA: i32, slotB: i32): bool {
  const a = colliders.at(slotA);
  const b = colliders.at(slotB);
  if (a.isMesh && b.isMesh) {
    return findMeeting(a.mesh, a, b.mesh, b, UNUSED_POINT, NO_CACHE) != Meeting.Apart;
  }
  return findNearest(a, b, 0, 0, NO_CACHE, nearest);
}
