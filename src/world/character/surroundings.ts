// What a mover knows of the things about it from its last move, and so how they have moved since.
import { columnsOf, translationOf } from '../../math/affine.js';
import { dualOf, fromFrame, toFrame } from '../../math/frames.js';
import { add, subtract } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import type { ColliderNode } from '../scene-node.js';
import type { Mover } from './mover.js';

/** An obstacle as the mover left it. */
export class Neighbour {
  /** Where the mover was or, if the two overlapped, where it would have been free. */
  readonly freePosition: Vec3;

  constructor(
    readonly collider: ColliderNode,
    private readonly position: Vec3,
    readonly exit?: Vec3,
    readonly hasJammed = false,
    private readonly pose = collider.world.slice(),
    private readonly revision = collider.use.body.revision,
  ) {
    this.freePosition = exit ? add(position, exit) : position;
  }

  /** The same memory, of the collider that has taken this one's place. */
  passedTo(heir: ColliderNode): Neighbour {
    return new Neighbour(heir, this.position, this.exit, this.hasJammed, this.pose, this.revision);
  }

  get hasMoved(): boolean {
    return this.pose.some((value, i) => value !== this.collider.world[i]);
  }

  get hasChanged(): boolean {
    return this.hasMoved || this.revision !== this.collider.use.body.revision;
  }

  /** Where a point is now that was fixed to the obstacle then. */
  carry(point: Vec3): Vec3 {
    if (!this.hasMoved) return point;
    const { world } = this.collider;
    const local = toFrame(dualOf(columnsOf(this.pose)), subtract(point, translationOf(this.pose)));
    return add(fromFrame(columnsOf(world), local), translationOf(world));
  }
}

/** The obstacles within a margin of the mover. */
export function survey(mover: Mover, margin: number): Neighbour[] {
  return mover
    .neighbours(margin)
    .map(
      (other) =>
        new Neighbour(other, mover.position, mover.exits.get(other), mover.jams.has(other)),
    );
}
