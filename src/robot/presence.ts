// A robot's links as colliders of a world.
import { compose, toMatrix } from '../math/affine.js';
import { SolidhitError } from '../math/errors.js';
import type { ColliderNode } from '../world/scene-node.js';
import type { Collider } from '../world/types.js';
import type { World } from '../world/world.js';
import type { Checker } from './checker.js';
import { readConfiguration } from './configuration.js';
import type { HeldShape, Link } from './links.js';
import { Obstacles } from './obstacles.js';
import type { Configuration, RobotPresence } from './types.js';

export class Presence implements RobotPresence {
  private readonly members = new Map<HeldShape, { link: Link; collider: ColliderNode }>();
  private readonly obstacles: Obstacles;
  private q: Float64Array;

  /** It is one of `presences` until it is removed, or its world is disposed of. */
  constructor(
    private readonly checker: Checker,
    private readonly presences: Set<Presence>,
    private readonly world: World,
    q: Configuration,
  ) {
    this.q = this.read(q);
    this.obstacles = Obstacles.ofWorld(world);
    this.followLinks();
    presences.add(this);
  }

  get colliders(): readonly Collider[] {
    return [...this.members.values()].map(({ collider }) => collider);
  }

  setConfiguration(q: Configuration): void {
    const values = this.read(q);
    if (!this.presences.has(this)) {
      throw new SolidhitError(
        'DISPOSED',
        'This robot has been removed from its world, or either disposed of; call addTo again.',
      );
    }
    this.q = values;
    this.followPose();
  }

  remove(): void {
    for (const held of this.members.keys()) this.drop(held);
    this.presences.delete(this);
  }

  /** Whether all its colliders have been taken from it, as they are when the world is disposed of. */
  get isOrphaned(): boolean {
    return (
      this.members.size > 0 && [...this.members.values()].every(({ collider }) => !collider.owner)
    );
  }

  followPose(): void {
    const poseOf = this.checker.prepare({}, this.q, 'q').bodyPoses();
    for (const [{ pose }, { link, collider }] of this.members) {
      if (collider.owner) collider.setPose(toMatrix(compose(poseOf(link.mount.body), pose)));
    }
  }

  /** Takes in what has been attached, detached or allowed. */
  followLinks(): void {
    const { world, members, checker } = this;
    const { all } = checker.links;
    for (const [held, { link }] of members) if (!all.includes(link)) this.drop(held);
    for (const link of all) {
      for (const held of link.held) {
        if (members.has(held)) continue;
        const collider = world.add({ shape: held.handle, data: link.name }) as ColliderNode;
        members.set(held, { link, collider });
      }
    }
    // The world's own updates then report the pairs that the robot checks, and not its neighbours.
    const present = [...members.values()].filter(({ collider }) => collider.owner);
    present.forEach((a, i) => {
      for (const b of present.slice(0, i)) {
        world.ignorePair(a.collider, b.collider, !a.link.isCheckedWith(b.link));
      }
    });
    this.followPadding();
    this.followPose();
  }

  followPadding(): void {
    const { serial } = this.checker;
    for (const { link, collider } of this.members.values()) {
      if (collider.owner) this.obstacles.setOwner(collider, { serial, padding: link.padding });
    }
  }

  private read(q: Configuration): Float64Array {
    const { joints } = this.checker;
    const values = new Float64Array(joints.length);
    readConfiguration(q, 'q', joints, values, 0);
    return values;
  }

  private drop(held: HeldShape): void {
    const collider = this.members.get(held)?.collider;
    if (collider?.owner) this.world.remove(collider);
    this.members.delete(held);
  }
}
