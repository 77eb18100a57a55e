// What a world keeps about bodies' colliders that bears on their future: the pairs that it ignores, and
// how `moveAndSlide` left each. A body that a restore brings back has a new collider.
import { type LastMove, lastMoves, passedOn } from '../world/character/last-move.js';
import type { ColliderNode } from '../world/scene-node.js';
import type { World } from '../world/world.js';
import type { RigidBody } from './body.js';

interface SavedCollider {
  readonly body: RigidBody;
  readonly ignored: readonly ColliderNode[];
  readonly isRefiltered: boolean;
  readonly lastMove: LastMove | undefined;
}

export type SavedColliders = ReadonlyMap<ColliderNode, SavedCollider>;

export function saveColliders(bodies: readonly RigidBody[]): SavedColliders {
  return new Map(
    bodies.map((body) => {
      const { collider } = body;
      const ignored = [...(collider.ignored ?? [])];
      const { isRefiltered } = collider;
      return [collider, { body, ignored, isRefiltered, lastMove: lastMoves.get(collider) }];
    }),
  );
}

/** The bodies have been restored. */
export function restoreColliders(world: World, saved: SavedColliders): void {
  const heirOf = (old: ColliderNode): ColliderNode => saved.get(old)?.body.collider ?? old;
  for (const { body, ignored, lastMove } of saved.values()) {
    const { collider } = body;
    if (lastMove) lastMoves.set(collider, passedOn(lastMove, heirOf));
    else lastMoves.delete(collider);
    if (!collider.owner || !(collider.ignored || ignored.length > 0)) continue;
    const wanted = new Set(ignored.map(heirOf).filter(({ owner }) => owner));
    for (const other of new Set([...(collider.ignored ?? []), ...wanted])) {
      if (wanted.has(other) !== collider.ignored?.has(other))
        world.ignorePair(collider, other, wanted.has(other));
    }
  }
  for (const { body, isRefiltered } of saved.values()) body.collider.isRefiltered = isRefiltered;
}
