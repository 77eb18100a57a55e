import { DISPOSE } from '../math/dispose.js';
import { SolidhitError } from '../math/errors.js';
import { badOption, readOptions } from '../math/options.js';
import { readVector, type Vec3Like } from '../math/vectors.js';
import type { Hierarchy } from '../runtime/hierarchy.js';
import { KernelSimulation } from '../runtime/kernel-simulation.js';
import { readyHulls } from '../shapes/mesh-hull.js';
import { type BroadPhaseKind, createFinder } from '../world/finders/kinds.js';
import { World } from '../world/world.js';
import { readBodyOptions } from './body-options.js';
import { type BodyOwner, removed, RigidBody } from './body.js';
import { CandidateFinder } from './candidates.js';
import { EventLog } from './events.js';
import { readBallJoint } from './joints/ball.js';
import { readDistanceJoint } from './joints/distance.js';
import { readFixedJoint } from './joints/fixed.js';
import { readHinge } from './joints/hinge.js';
import { JointHandle } from './joints/joint.js';
import type { JointPlan } from './joints/options.js';
import { readSlider } from './joints/slider.js';
import type {
  BallJointOptions,
  DistanceJointOptions,
  Hinge,
  HingeOptions,
  Joint,
  JointOptions,
  SliderOptions,
} from './joints/types.js';
import { planOfPush, type Push } from './push.js';
import { Slots } from './slots.js';
import { type Contents, restore, save, type SavedContents } from './snapshot.js';
import type { Body, BodyImpact, BodyOptions, BodyPair, Snapshot } from './types.js';

const EARTH_GRAVITY = [0, -9.81, 0];

/** In seconds. A longer step is taken as several equal ones, so that paths can be foreseen. */
const LONGEST_FORESIGHT = 1 / 45;

/** A step longer than this is surely in milliseconds. */
const LONGEST_STEP = 10;

/** Over a shorter time, the forces that stop a body could overflow. */
const SHORTEST_STEP = 1e-12;

/** Rigid bodies that collide, and the joints between them. */
export class Simulation implements Disposable {
  /** Holds a collider for each body, whose `data` is that body. For queries and `update`. */
  readonly world: World<Body>;
  private readonly owner: BodyOwner;
  private readonly candidates: CandidateFinder;
  /** The ground's slot is always empty. */
  private readonly bodies = new Slots<RigidBody>(1, (slots) => {
    this.log.read();
    this.owner.memory.renumberBodies(slots);
  });
  private readonly joints = new Slots<JointHandle>(0, (slots) =>
    this.owner.memory.renumberJoints(slots),
  );
  private readonly log: EventLog;
  private readonly snapshots = new WeakMap<Snapshot, SavedContents>();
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
      this.bodies.items,
    );
    this.log = new EventLog(memory, this.bodies.items);
    memory.layGround();
  }

  /** Those of the last step, in which a pair may strike more than once. Resting contact is not one. */
  get impacts(): readonly BodyImpact[] {
    return this.log.events.impacts;
  }

  /** The pairs that began to touch in the last step, or to overlap if one is a sensor. */
  get began(): readonly BodyPair[] {
    return this.log.events.began;
  }

  /** Those that ceased to, as do the pairs of a body that was removed before that step. */
  get ended(): readonly BodyPair[] {
    return this.log.events.ended;
  }

  /** The joints that broke in the last step. They have been removed. */
  get broken(): readonly Joint[] {
    return this.log.events.broken;
  }

  /** The simulation keeps the shape alive. */
  addBody(options: BodyOptions): Body {
    const settings = readBodyOptions(options);
    this.checkOpen();
    return this.bodies.add((slot) => new RigidBody(this.owner, slot, settings));
  }

  /** The two bodies turn about one line, and no longer collide with each other. */
  addHinge(options: HingeOptions): Hinge {
    return this.addJoint(readHinge(options));
  }

  /** The two bodies turn about one point, and no longer collide with each other. */
  addBallJoint(options: BallJointOptions): Joint {
    return this.addJoint(readBallJoint(options));
  }

  /** The two bodies move as one, and no longer collide with each other. */
  addFixedJoint(options: JointOptions): Joint {
    return this.addJoint(readFixedJoint(options));
  }

  /** The two bodies slide along one line, and no longer collide with each other. */
  addSlider(options: SliderOptions): Joint {
    return this.addJoint(readSlider(options));
  }

  /** A rod, a rope (`limits`) or a spring (`frequency`). The two bodies still collide. */
  addDistanceJoint(options: DistanceJointOptions): Joint {
    return this.addJoint(readDistanceJoint(options));
  }

  /** Removing a body removes its joints, and wakes what rested on it. */
  remove(item: Body | Joint): void {
    item = unproxied(item);
    this.checkOpen();
    if (item instanceof JointHandle) {
      this.checkOwned(item, 'This joint');
      item.detach(this.owner);
      this.joints.remove(item);
      return;
    }
    if (!(item instanceof RigidBody)) {
      throw badOption('The item to remove', item, 'a body or a hinge, or another joint');
    }
    this.checkOwned(item, 'This body');
    // The world may refuse, so it goes first.
    if (item.collider.owner) this.world.remove(item.collider);
    this.log.endPairsOf(item.slot);
    for (const joint of [...item.joints]) this.remove(joint);
    item.release();
    this.owner.memory.forgetContacts(item.slot);
    this.owner.memory.clearBody(item.slot);
    this.bodies.remove(item);
  }

  /** For rollback within this simulation, not for storage. */
  snapshot(): Snapshot {
    this.checkOpen();
    const snapshot = Object.freeze({ kind: 'snapshot' });
    this.snapshots.set(snapshot, save(this.contents));
    return snapshot;
  }

  /**
   * Goes back to a snapshot, after which the same calls give the same bits. Bodies and joints that
   * were added since are removed, and those that were removed come back.
   */
  restore(snapshot: Snapshot): void {
    this.checkOpen();
    const saved = this.snapshots.get(snapshot);
    if (!saved) throw badOption('snapshot', snapshot, "one from this simulation's snapshot()");
    restore(this.contents, saved);
  }

  /** Equal steps of 1/60 s or less work best. */
  step(seconds: number): void {
    if (!(typeof seconds === 'number' && seconds >= 0 && seconds <= LONGEST_STEP)) {
      throw badOption('seconds', seconds, `a time from 0 to ${LONGEST_STEP}, such as 1 / 60`);
    }
    this.checkOpen();
    this.log.beginStep();
    if (seconds < SHORTEST_STEP) return;
    const bodies = this.bodies.items;
    const count = Math.ceil(seconds / LONGEST_FORESIGHT);
    const motors: JointHandle[] = [];
    try {
      for (let slot = 0; slot < bodies.length; slot++) {
        const body = bodies[slot];
        body?.prepare(seconds);
        if (body?.pushes) this.addPushes(body, body.pushes, motors);
      }
      for (let i = 0; i < count; i++) this.advance(seconds / count);
    } finally {
      for (const motor of motors) this.remove(motor);
      for (let slot = 0; slot < bodies.length; slot++) bodies[slot]?.conclude();
    }
  }

  /** Frees its memory and its world. Idempotent. */
  dispose(): void {
    if (this.isDisposed) return;
    this.world.dispose();
    this.log.read();
    this.isDisposed = true;
    for (const joint of this.joints.present) joint.detach(this.owner);
    for (const body of this.bodies.present) body.release();
    this.candidates.dispose();
    this.owner.memory.free();
  }

  /** `Symbol.dispose`, for `using`. */
  [DISPOSE](): void {
    this.dispose();
  }

  private get contents(): Contents {
    return { owner: this.owner, bodies: this.bodies, joints: this.joints, log: this.log };
  }

  private addJoint(plan: JointPlan): JointHandle {
    const [first, second] = [unproxied(plan.a), unproxied(plan.b)];
    this.checkOpen();
    const a = this.bodyOf(first, 'a');
    const b = second === undefined || second === null ? null : this.bodyOf(second, 'b');
    if (a === b || !(a.isDynamic || b?.isDynamic)) {
      const fault = a === b ? 'a and b are the same body' : 'Neither side of the joint is dynamic';
      throw new SolidhitError(
        'INVALID_OPTION',
        `${fault}; join a dynamic body to another, or to the world.`,
      );
    }
    return this.joints.add((slot) => new JointHandle(this.owner, slot, a, b, plan));
  }

  private addPushes(body: RigidBody, pushes: readonly Push[], motors: JointHandle[]): void {
    for (const push of pushes) {
      const plan = planOfPush(push, body.record.centre);
      if (plan) motors.push(this.addJoint({ ...plan, a: body }));
    }
  }

  private advance(seconds: number): void {
    const { owner, log } = this;
    const bodies = this.bodies.items;
    log.read();
    const isActive = owner.memory.begin(seconds);
    if (!isActive && !owner.isDisturbed) return;
    // If there are too many pairs, nothing has moved yet.
    this.candidates.find();
    try {
      this.moveBodies();
    } catch (error) {
      this.goBack();
      throw error;
    }
    // What has just come to rest gets its pairs at rest, as it would if a distant body moved on.
    owner.isDisturbed ||= isActive;
    log.markUnread();
    for (let slot = 0; slot < bodies.length; slot++) {
      const body = bodies[slot];
      if (body?.record.hasMoved) body.moveCollider();
    }
    if (owner.memory.hasBrokenJoints) this.breakJoints();
  }

  private moveBodies(): void {
    const { owner, candidates } = this;
    const { memory } = owner;
    if (!memory.solve(this.readyHulls)) throw overflowed();
    if (memory.growStrayBoxes()) candidates.find();
    if (memory.sweep() && memory.growStrayBoxes()) {
      candidates.find();
      memory.sweep();
    }
    owner.isDisturbed = memory.finish();
    if (!memory.isInRange) throw overflowed();
  }

  /** A NaN spreads even to bodies of infinite mass, so all go back to where the step found them. */
  private goBack(): void {
    this.owner.memory.forgetPairs();
    this.owner.memory.layGround();
    for (const body of this.bodies.present) body.goBack();
    for (const joint of this.joints.present) joint.reset();
  }

  private breakJoints(): void {
    for (const joint of this.joints.present.filter(({ isOverloaded }) => isOverloaded)) {
      this.remove(joint);
      joint.broken = true;
      this.log.events.broken.push(joint);
    }
  }

  private readonly readyHulls = (a: number, b: number): void =>
    readyHulls(this.bodyIn(a).collider.use.body, this.bodyIn(b).collider.use.body);

  private bodyIn(slot: number): RigidBody {
    return this.bodies.items[slot] as RigidBody;
  }

  private bodyOf(handle: unknown, name: string): RigidBody {
    if (!(handle instanceof RigidBody)) throw badOption(name, handle, 'a body from addBody');
    this.checkOwned(handle, name);
    return handle;
  }

  private checkOwned({ owner }: RigidBody | JointHandle, name: string): void {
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

function overflowed(): SolidhitError {
  return new SolidhitError(
    'LIMIT_EXCEEDED',
    'The sizes, masses or speeds of bodies that meet differ by more than float64 can hold. Those ' +
      'bodies are at rest where they last were; remove the extreme one, or use other units.',
  );
}

function unproxied<Item>(item: Item): Item | RigidBody | JointHandle {
  return item instanceof RigidBody || item instanceof JointHandle ? item.self : item;
}
