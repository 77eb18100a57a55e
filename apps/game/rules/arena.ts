// All that the game asks of the library's worlds. A Simulation moves the things, and a World under a
// viewer's budget says what touches what.
import {
  type BroadPhaseKind,
  type Collider,
  type ColliderPair,
  type Hierarchy,
  type Impact,
  intersects,
  type Motion,
  type Pose,
  type Shape,
  type Viewer,
  World,
} from 'solidhit';
import { type Body, type Hinge, Simulation } from 'solidhit/dynamics';
import type { Piece } from '../shapes/catalogue.js';
import type { Ship } from './ship.js';
import type { Plan, Thing } from './things.js';

export interface Settings {
  hierarchy: Hierarchy;
  broadPhase: BroadPhaseKind;
  /** How many pairs the world may test in a step. A count is repeatable, where a time is not. */
  maxTests: number;
}

export const DEFAULT_SETTINGS: Settings = { hierarchy: 'obb', broadPhase: 'bvh', maxTests: 4 };

/** What a step found. */
export interface Touches {
  /** What the ship touches, and what its convex hull does. */
  ship: Thing[];
  hull: Thing[];
  /** Things that touch each other, and those of them that have just begun to. */
  pairs: [Thing, Thing][];
  began: [Thing, Thing][];
  deferred: number;
}

const [SHIP, LOOSE, MOUNTED] = [1, 2, 4];

const MASSES = { rock: 14, drifter: 14, mine: 2, leaf: 2, rotor: 60, frame: undefined };

/** Bodies bounce before they overlap, so for dust to fly the world sees drifters this much larger. */
const DUST_SCALE = 1.04;

const poseOf = ({ body: { position, rotation }, role }: Thing): Pose => ({
  position,
  rotation,
  scale: role === 'drifter' ? DUST_SCALE : 1,
});

function filterOf({ role }: Plan): { group: number; mask: number } {
  const isLoose = role === 'rock' || role === 'drifter' || role === 'mine';
  return isLoose
    ? { group: LOOSE, mask: SHIP | LOOSE | MOUNTED }
    : { group: MOUNTED, mask: SHIP | LOOSE };
}

/** The ship's colliders have no data. */
type Data = Thing | null;

const shipFirst = (a: Collider<Data>, _: Collider<Data>, noticeability: number): number =>
  a.data ? noticeability : Infinity;

export class Arena {
  private readonly members = new Map<Thing, { collider: Collider<Data>; hinge?: Hinge }>();
  private simulation!: Simulation;
  private world!: World<Data>;
  /** The ship's mesh, then its hull. They are added first, so each is `a` in all of its pairs. */
  private shipColliders: Collider<Data>[] = [];

  constructor(
    private readonly ship: Ship,
    private readonly shipPiece: Piece,
    private settings: Settings,
  ) {
    this.open();
  }

  get things(): Thing[] {
    return [...this.members.keys()];
  }

  add(plan: Plan): Thing {
    const flags = { struck: false, grazed: false, entered: false, settled: false, shot: false };
    const thing: Thing = { ...plan, ...flags, body: this.bodyFor(plan) };
    this.mount(thing);
    return thing;
  }

  remove(thing: Thing): void {
    const member = this.members.get(thing);
    if (!member) return;
    if (member.hinge) this.simulation.remove(member.hinge);
    this.simulation.remove(thing.body);
    this.world.remove(member.collider);
    this.members.delete(thing);
  }

  /** A world keeps the hierarchy and broad phase that it was made with, so everything moves house. */
  configure(settings: Settings): void {
    const { simulation, world } = this;
    this.settings = settings;
    this.open();
    for (const thing of this.things) {
      const { position, rotation, velocity, angularVelocity } = thing.body;
      // A hinge's limits count from the pose in which it is made, so that is the planned one.
      thing.body = this.bodyFor(thing);
      const collider = this.mount(thing);
      thing.body.setPose({ position, rotation });
      thing.body.setVelocity(velocity);
      thing.body.setAngularVelocity(angularVelocity);
      collider.setPose(poseOf(thing));
    }
    simulation.dispose();
    world.dispose();
  }

  move(seconds: number): void {
    this.simulation.step(seconds);
  }

  detect(viewer: Viewer): Touches {
    const { ship, shipColliders } = this;
    const { maxTests, hierarchy } = this.settings;
    for (const collider of shipColliders) collider.setPose(ship);
    for (const [thing, { collider }] of this.members) collider.setPose(poseOf(thing));
    const { began, colliding, deferred } = this.world.update({
      maxTests,
      viewer,
      priority: shipFirst,
    });

    // The ship's pairs rank first, but the world gives some turns to those that have waited longest.
    // A life must never hang on that, so any of the ship's that were left over are tested here.
    const late = deferred.filter(({ a }) => !a.data);
    const current = [
      ...colliding.filter(({ a, b }) => !late.some((pair) => pair.a === a && pair.b === b)),
      ...late.filter(({ a, b }) =>
        intersects(a.shape, ship, b.shape, poseOf(b.data as Thing), { hierarchy }),
      ),
    ];
    const [byShip, byHull] = shipColliders.map((collider) =>
      current.flatMap(({ a, b }) => (a === collider && b.data ? [b.data] : [])),
    );
    const amongThings = (pairs: readonly ColliderPair<Data>[]): [Thing, Thing][] =>
      pairs.flatMap<[Thing, Thing]>(({ a, b }) => (a.data && b.data ? [[a.data, b.data]] : []));
    return {
      ship: byShip,
      hull: byHull,
      pairs: amongThings(colliding),
      began: amongThings(began),
      deferred: deferred.length - late.length,
    };
  }

  /** The first thing that a moving shape would meet. */
  sweep(shape: Shape, motion: Motion): (Impact & { thing: Thing }) | null {
    const hit = this.world.castShape(shape, motion, { mask: LOOSE | MOUNTED });
    return hit?.collider.data ? { ...hit, thing: hit.collider.data } : null;
  }

  dispose(): void {
    this.simulation.dispose();
    this.world.dispose();
    this.members.clear();
  }

  private open(): void {
    const { hierarchy, broadPhase } = this.settings;
    this.simulation = new Simulation({ gravity: [0, 0, 0], hierarchy, broadPhase });
    this.world = new World({ hierarchy, broadPhase });
    this.shipColliders = [this.shipPiece.mesh, this.shipPiece.hull].map((shape) =>
      this.world.add({ shape, pose: this.ship, group: SHIP, mask: LOOSE | MOUNTED, data: null }),
    );
  }

  private bodyFor(plan: Plan): Body {
    const { role, position, rotation, velocity, spin } = plan;
    return this.simulation.addBody({
      shape: plan.piece.mesh,
      pose: { position, rotation },
      type: role === 'frame' ? 'kinematic' : 'dynamic',
      mass: MASSES[role],
      velocity,
      angularVelocity: spin,
      restitution: 0.7,
      friction: 0.3,
      ...filterOf(plan),
    });
  }

  private mount(thing: Thing): Collider<Data> {
    const { body, piece, position } = thing;
    const hinge =
      thing.hinge && this.simulation.addHinge({ a: body, anchor: position, ...thing.hinge });
    const collider = this.world.add({
      shape: piece.mesh,
      pose: poseOf(thing),
      data: thing,
      ...filterOf(thing),
    });
    this.members.set(thing, { collider, hinge });
    return collider;
  }
}
