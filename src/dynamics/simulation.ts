import { DISPOSE } from '../math/dispose.js';
import { SolidhitError } from '../math/errors.js';
import { badOption, readOptions } from '../math/options.js';
import { times } from '../math/vec3.js';
import { readVector, type Vec3Like } from '../math/vectors.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import { KernelSimulation } from '../runtime/kernel-simulation.js';
import { readyHulls } from '../shapes/mesh-hull.js';
import { type BroadPhaseKind, createFinder } from '../world/finders/kinds.js';
import { World } from '../world/world.js';
import { readBodyOptions } from './body-options.js';
import { type BodyOwner, removed, RigidBody } from './body.js';
import { CandidateFinder } from './candidates.js';
import { HingeJoint, readHingeGeometry } from './hinge.js';
import type { Body, BodyImpact, BodyOptions, Hinge, HingeOptions } from './types.js';

const EARTH_GRAVITY = [0, -9.81, 0];

/** In seconds. A longer step is taken in equal parts, since contacts are found once for each. */
const LONGEST_PART = 1 / 45;

/** A step longer than this is surely in milliseconds. */
const LONGEST_STEP = 10;

/** Over a shorter time, the forces that stop a body could overflow. */
const SHORTEST_STEP = 1e-12;

/** Rigid bodies that collide, and the hinges between them. */
export class Simulation implements Disposable {
  /** Holds a collider for each body, whose `data` is that body. For queries and `update`. */
  readonly world: World<Body>;
  private readonly owner: BodyOwner;
  private readonly candidates: CandidateFinder;
  /** By slot. The ground's is always empty. */
  private readonly bodies: (RigidBody | null)[] = [null];
  private readonly hinges: (HingeJoint | null)[] = [];
  private readonly freeBodySlots: number[] = [];
  private readonly freeHingeSlots: number[] = [];
  /** The impacts read so far; null for none. They are read from the kernel only on demand. */
  private impactList: BodyImpact[] | null = null;
  private hasUnreadImpacts = false;
  private isDisposed = false;

  /** The default gravity is 9.81 down y. The other options are the world's, and change only speed. */
  constructor(options?: {
    gravity?: Vec3Like;
    broadPhase?: BroadPhaseKind;
    hierarchy?: Hierarchy;
  }) {
    const {
      gravity = EARTH_GRAVITY,
      broadPhase,
      hierarchy,
    } = readOptions(options, 'Simulation', ['gravity', 'broadPhase', 'hierarchy']);
    const { x, y, z } = readVector(gravity, 'gravity');
    this.world = new World({ broadPhase, hierarchy });
    const memory = new KernelSimulation(Float64Array.of(x, y, z));
    this.owner = { memory, world: this.world, isDisturbed: false };
    this.candidates = new CandidateFinder(
      createFinder(broadPhase, 'broadPhase'),
      memory,
      this.bodies,
    );
    memory.layGround();
  }

  /** Those of the last step, in which a pair may strike more than once. Resting contact is not one. */
  get impacts(): readonly BodyImpact[] {
    this.readImpacts();
    return (this.impactList ??= []);
  }

  /** The simulation keeps the shape alive. */
  addBody(options: BodyOptions): Body {
    const settings = readBodyOptions(options);
    this.checkOpen();
    const slot = this.freeBodySlots.at(-1) ?? this.bodies.length;
    const body = new RigidBody(this.owner, slot, settings);
    this.freeBodySlots.pop();
    return (this.bodies[slot] = body);
  }

  /** The two bodies no longer collide with each other. */
  addHinge(options: HingeOptions): Hinge {
    const given = readOptions(options, 'addHinge', [
      'a',
      'b',
      'anchor',
      'axis',
      'limits',
    ]) as HingeOptions;
    const [first, second] = [unproxied(given.a), unproxied(given.b)];
    const geometry = readHingeGeometry(given);
    this.checkOpen();
    const a = this.bodyOf(first, 'a');
    const b = second === undefined || second === null ? null : this.bodyOf(second, 'b');
    if (a === b || !(a.isDynamic || b?.isDynamic)) {
      const fault = a === b ? 'a and b are the same body' : 'Neither side of the hinge is dynamic';
      throw new SolidhitError(
        'INVALID_OPTION',
        `${fault}; hinge a dynamic body to another, or to the world.`,
      );
    }
    const hinge = new HingeJoint(
      this.owner,
      this.freeHingeSlots.at(-1) ?? this.hinges.length,
      a,
      b,
      geometry,
    );
    this.freeHingeSlots.pop();
    return (this.hinges[hinge.slot] = hinge);
  }

  /** Removing a body removes its hinges, and wakes what rested on it. */
  remove(item: Body | Hinge): void {
    item = unproxied(item);
    this.checkOpen();
    if (item instanceof HingeJoint) {
      this.checkOwned(item, 'This hinge');
      item.detach(this.owner);
      this.hinges[item.slot] = null;
      this.freeHingeSlots.push(item.slot);
      return;
    }
    if (!(item instanceof RigidBody))
      throw badOption('The item to remove', item, 'a body or a hinge');
    this.checkOwned(item, 'This body');
    this.readImpacts();
    if (item.collider.owner) this.world.remove(item.collider);
    for (const hinge of [...item.hinges]) this.remove(hinge);
    item.release();
    this.owner.memory.forgetContacts(item.slot);
    this.owner.memory.clearBody(item.slot);
    this.bodies[item.slot] = null;
    this.freeBodySlots.push(item.slot);
  }

  /** Equal steps of 1/60 s or less work best. */
  step(seconds: number): void {
    if (!(typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_STEP)) {
      throw badOption('seconds', seconds, `a time from 0 to ${LONGEST_STEP}, such as 1 / 60`);
    }
    this.checkOpen();
    this.impactList = null;
    this.hasUnreadImpacts = false;
    if (seconds < SHORTEST_STEP) return;
    const { bodies } = this;
    const parts = Math.ceil(seconds / LONGEST_PART);
    try {
      for (let slot = 0; slot < bodies.length; slot++) bodies[slot]?.prepare(seconds);
      for (let part = 0; part < parts; part++) this.advance(seconds / parts);
    } finally {
      for (let slot = 0; slot < bodies.length; slot++) bodies[slot]?.conclude();
    }
  }

  /** Frees its memory and its world. Idempotent. */
  dispose(): void {
    if (this.isDisposed) return;
    this.world.dispose();
    this.readImpacts();
    this.isDisposed = true;
    for (const hinge of this.hinges) hinge?.detach(this.owner);
    for (const body of this.bodies) body?.release();
    this.candidates.dispose();
    this.owner.memory.free();
  }

  /** `Symbol.dispose`, for `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  private advance(seconds: number): void {
    if (!this.begin(seconds)) return;
    const parts = this.owner.memory.countParts();
    for (let part = 0; part < parts; part++) {
      if (parts === 1 || this.begin(seconds / parts)) this.complete();
    }
  }

  /** False if there is nothing to do. */
  private begin(seconds: number): boolean {
    this.readImpacts();
    if (!this.owner.memory.begin(seconds) && !this.owner.isDisturbed) return false;
    this.candidates.find();
    return true;
  }

  private complete(): void {
    const { owner, bodies, candidates } = this;
    const { memory } = owner;
    memory.collide(this.readyHulls);
    owner.isDisturbed = false;
    const hasStrayed = memory.solve();
    this.checkRange();
    if (hasStrayed) candidates.find();
    memory.finish();
    this.checkRange();
    this.hasUnreadImpacts = true;
    for (let slot = 0; slot < bodies.length; slot++) {
      const body = bodies[slot];
      if (body?.record.hasMoved) body.moveCollider();
    }
  }

  /** A NaN spreads even to bodies of infinite mass, so all of them are looked at, and all go back. */
  private checkRange(): void {
    const { bodies } = this;
    let slot = 0;
    while (slot < bodies.length && bodies[slot]?.record.isInRange !== false) slot++;
    if (slot === bodies.length) return;
    for (const body of bodies) body?.goBack();
    this.owner.memory.layGround();
    throw new SolidhitError(
      'LIMIT_EXCEEDED',
      'The sizes, masses or speeds of bodies that meet differ by more than float64 can hold. Those ' +
        'bodies are at rest where they last were; remove the extreme one, or use other units.',
    );
  }

  private readonly readyHulls = (a: number, b: number): void =>
    readyHulls(this.bodyIn(a).collider.use.body, this.bodyIn(b).collider.use.body);

  private readImpacts(): void {
    if (!this.hasUnreadImpacts) return;
    this.hasUnreadImpacts = false;
    const { memory } = this.owner;
    for (let i = 0; i < memory.eventCount; i++) {
      const event = memory.copyEvent(i);
      const { point, offsetA, offsetB, normal, impulse } = event;
      const [a, b] = [this.bodyIn(event.a), this.bodyIn(event.b)];
      (this.impactList ??= []).push(
        a.collider.serial < b.collider.serial
          ? { a, b, point, offsetA, offsetB, normal, impulse }
          : {
              a: b,
              b: a,
              point,
              offsetA: offsetB,
              offsetB: offsetA,
              normal: times(normal, -1),
              impulse,
            },
      );
    }
  }

  private bodyIn(slot: number): RigidBody {
    return this.bodies[slot] as RigidBody;
  }

  private bodyOf(handle: unknown, name: string): RigidBody {
    if (!(handle instanceof RigidBody)) throw badOption(name, handle, 'a body from addBody');
    this.checkOwned(handle, name);
    return handle;
  }

  private checkOwned({ owner }: RigidBody | HingeJoint, name: string): void {
    if (!owner) throw removed(name);
    if (owner.world === this.world) return;
    throw new SolidhitError(
      'INVALID_OPTION',
      `${name} belongs to another simulation; pass one of this simulation's.`,
    );
  }

  private checkOpen(): void {
    if (!this.isDisposed) return;
    throw new SolidhitError('DISPOSED', 'This simulation has been disposed of; make a new one.');
  }
}

function unproxied<Item>(item: Item): Item | RigidBody | HingeJoint {
  return item instanceof RigidBody || item instanceof HingeJoint ? item.self : item;
}
