// A world's colliders, side by side in memory that the runtime provides and writes their poses to.
import { Static, Structs, Values } from '../memory/pointers';
import { keep, touch } from '../memory/prefetch';
import { UNUSED_POINT } from '../midphase/containment';
import { findMeeting, Meeting } from '../midphase/mesh-mesh/mesh-pair';
import { Proximity } from '../narrowphase/proximity';
import { compareRoundedBoxes, RoundedBox, Verdict } from '../narrowphase/rounded-boxes';
import { NO_CACHE } from '../narrowphase/separation';
import { findNearest } from '../queries/distance/distance';
import { WHOLE } from '../shapes/posed-shape';
import { Shape } from '../shapes/shape';

export { RoundedBox, Verdict };

/** Few enough that their colliders stay in the processor's first cache. */
export const SCREENED_PAIRS: i32 = 64;

/** Two slots for each pair, of which the first is replaced by its Verdict. */
export const screened = changetype<Values<i32>>(memory.data(8 * SCREENED_PAIRS, 16));

const nearest = Static.of<Proximity>();

/** The shape is 0 if its address is not yet known. */
export function setColliderShape(colliders: Structs<RoundedBox>, slot: i32, shape: Shape): void {
  const collider = colliders.at(slot);
  collider.shape = shape;
  collider.child = WHOLE;
  collider.measure();
}

/** Settles those of the pairs in `screened` that are quick to. No shape need be ready. */
export function screenColliders(colliders: Structs<RoundedBox>, count: i32): void {
  let touched = 0;
  for (let i = 0; i < 2 * count; i++) touched ^= touch(colliders.at(screened.get(i)));
  keep(touched);
  for (let i = 0; i < 2 * count; i += 2) {
    const a = colliders.at(screened.get(i));
    screened.set(i, compareRoundedBoxes(a, colliders.at(screened.get(i + 1))));
  }
}

/** Both shapes have been readied: two meshes with trees of any one kind. */
export function collidersMeet(colliders: Structs<RoundedBox>, slotA: i32, slotB: i32): bool {
  const a = colliders.at(slotA);
  const b = colliders.at(slotB);
  if (a.isMesh && b.isMesh) {
    return findMeeting(a.mesh, a, b.mesh, b, UNUSED_POINT, NO_CACHE) != Meeting.Apart;
  }
  return findNearest(a, b, 0, 0, NO_CACHE, nearest);
}
