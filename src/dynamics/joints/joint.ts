import { transformOf } from '../../math/affine.js';
import { SolidhitError } from '../../math/errors.js';
import { type Axes, axesOf, frameAround, fromFrame, toFrame } from '../../math/frames.js';
import { add, subtract, unit, vec3 } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { JointRecord, type JointSide, type MotorSettings } from '../../runtime/joint-record.js';
import { GROUND } from '../../runtime/kernel-simulation.js';
import { type BodyJoint, type BodyOwner, removed, type RigidBody } from '../body.js';
import { type JointPlan, readMotor } from './options.js';
import type { Hinge, Motor } from './types.js';

/** The joint's frame in that of a body's shape, which stays put when the centre of mass does not. */
interface Mount {
  body: RigidBody | null;
  axes: Axes;
  anchor: Vec3;
}

function mountOn(body: RigidBody | null, axes: Axes, anchor: Vec3): Mount {
  if (!body) return { body, axes, anchor };
  const frame = axesOf(body.rotation);
  return {
    body,
    axes: axes.map((axis) => toFrame(frame, axis)) as Axes,
    anchor: toFrame(frame, subtract(anchor, body.position)),
  };
}

/** A joint's anchor and axis on one side, in world space. */
export interface PlacedMount {
  body: RigidBody | null;
  anchor: Vec3;
  axis: Vec3;
}

function placed({ body, axes, anchor }: Mount): PlacedMount {
  if (!body) return { body, anchor, axis: axes[0] };
  const frame = axesOf(body.rotation);
  return {
    body,
    anchor: add(body.position, fromFrame(frame, anchor)),
    axis: fromFrame(frame, axes[0]),
  };
}

function sideOf({ body, axes, anchor }: Mount): JointSide {
  const arm = body ? subtract(anchor, body.localCentre) : anchor;
  return { slot: body?.slot ?? GROUND, frame: transformOf(...axes, arm) };
}

/** A handle on a record in the kernel's memory, for a joint of any kind. */
export class JointHandle implements Hinge, BodyJoint {
  /** Leads from a proxy, whose traps would run in the middle of a change, to the joint itself. */
  readonly self: JointHandle = this;
  /** null once removed. */
  owner: BodyOwner | null = null;
  broken = false;
  motor: MotorSettings | null;
  private readonly record: JointRecord;
  private readonly mounts: [Mount, Mount];
  private last = { position: 0, force: 0 };

  constructor(
    owner: BodyOwner,
    slot: number,
    readonly a: RigidBody,
    readonly b: RigidBody | null,
    private readonly plan: JointPlan,
  ) {
    const axis = plan.axis ?? unit(subtract(a.record.centre, plan.anchorA)) ?? vec3(0, 1, 0);
    const axes = frameAround(axis);
    this.mounts = [mountOn(b, axes, plan.anchorB), mountOn(a, axes, plan.anchorA)];
    this.motor = plan.motor;
    this.record = new JointRecord(owner.memory, slot);
    this.reset();
    this.attach(owner);
    this.wakeBodies();
  }

  get slot(): number {
    return this.record.slot;
  }

  set slot(slot: number) {
    this.record.slot = slot;
  }

  get position(): number {
    return (this.owner ? this.record : this.last).position;
  }

  get angle(): number {
    return this.position;
  }

  get force(): number {
    return (this.owner ? this.record : this.last).force;
  }

  get collides(): boolean {
    return this.plan.collides;
  }

  /** For drawing. */
  get placement(): { kind: JointPlan['kind']; sides: PlacedMount[] } {
    return { kind: this.plan.kind, sides: this.mounts.map(placed) };
  }

  get isOverloaded(): boolean {
    return this.force > this.plan.breakForce;
  }

  setMotor(motor: Motor | null): void {
    const settings = readMotor(motor);
    if (!this.owner) throw removed('This joint');
    if (!this.plan.takesMotor) {
      throw new SolidhitError(
        'UNSUPPORTED',
        `A ${this.plan.kind} joint takes no motor; use a hinge or a slider.`,
      );
    }
    const hadMotor = this.motor !== null;
    this.motor = settings;
    if (settings && hadMotor) this.record.setMotor(settings);
    else if (settings || hadMotor) this.reset();
    this.wakeBodies();
  }

  reset(): void {
    const [base, mover] = this.mounts.map(sideOf);
    this.record.reset({ ...this.plan, motor: this.motor }, base, mover, this.position || 0);
  }

  /** Its record is in place. */
  attach(owner: BodyOwner): void {
    this.owner = owner;
    this.broken = false;
    for (const body of this.bodies) body.joints.push(this);
  }

  detach({ memory }: BodyOwner): void {
    this.last = { position: this.position, force: this.force };
    this.owner = null;
    memory.clearJoint(this.slot);
    for (const body of this.bodies) body.joints.splice(body.joints.indexOf(this), 1);
    this.wakeBodies();
  }

  private get bodies(): RigidBody[] {
    return this.b ? [this.a, this.b] : [this.a];
  }

  private wakeBodies(): void {
    for (const body of this.bodies) body.wake();
  }
}
