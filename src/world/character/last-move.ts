// All that a mover carries from one move to the next.
import type { Vec3 } from '../../math/vectors.js';
import type { ColliderNode } from '../scene-node.js';
import type { Room } from './back-out.js';
import type { Neighbour } from './surroundings.js';
import type { Ground } from './walk.js';

/** How a move left a collider. It never changes, so a snapshot may keep it. */
export interface LastMove {
  readonly self: Neighbour;
  readonly room: Room;
  readonly ground: Ground | null;
  readonly neighbours: readonly Neighbour[];
  /** The motion of its ground that was too slight to follow yet. */
  readonly lag: Vec3;
}

export const lastMoves = /* @__PURE__ */ new WeakMap<ColliderNode, LastMove>();

/** The same move, among the colliders that have taken the places of those that it knew. */
export function passedOn(
  last: LastMove,
  heirOf: (collider: ColliderNode) => ColliderNode,
): LastMove {
  const { self, ground, neighbours } = last;
  const pass = (known: Neighbour): Neighbour => known.passedTo(heirOf(known.collider));
  return {
    ...last,
    self: pass(self),
    ground: ground && { ...ground, collider: heirOf(ground.collider) },
    neighbours: neighbours.map(pass),
  };
}
