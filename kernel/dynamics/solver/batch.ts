// Four contact constraints that share no dynamic body, side by side in float32: a header, followed by
// a row for each point. Each lane's unit of mass is its pair's reduced mass, so impulses are speeds.
// The bodies' motions stay in float64, and only changes to them are rounded.
import { addressOf, Static, structAt, Structs, Values } from '../../memory/pointers';
import { Body, Level } from '../body';
import { SLOP } from '../tolerances';
import { Twist } from '../twist';
import { ContactConstraint } from './contact-constraint';
import {
  add,
  all,
  getLane,
  LANES,
  mul,
  mulDifference,
  setLane,
  sub,
  WideTensor,
  WideTwist,
  WideVec3,
} from './wide';

const ROW_BYTES: usize = offsetof<BatchRow>() + 5 * offsetof<WideVec3>();
const TWISTS_AT: usize = offsetof<Batch>() + 16;
const TENSORS_AT: usize = TWISTS_AT + 2 * offsetof<WideTwist>();
const HEADER_BYTES: usize = TENSORS_AT + 2 * offsetof<WideTensor>();

/** Enough for each point, even if it is its batch's only one. */
export const BATCH_BYTES: usize = HEADER_BYTES + ROW_BYTES;

const levers = changetype<Structs<WideVec3>>(memory.data(<i32>(3 * offsetof<WideVec3>()), 16));
const turn = Static.of<WideVec3>();

/** Its fields mean what a ContactRow's do. Five vectors follow them. A lane with no point has no mass. */
@unmanaged
export class BatchRow {
  isResting: v128;
  gap: v128;
  approach: v128;
  force: v128;
  forceU: v128;
  forceV: v128;
  lastImpulse: v128;
  lastImpulseU: v128;
  lastImpulseV: v128;
  /** 1 in the lanes that have a point, and 0 in the others. */
  presence: v128;
  target: v128;
  impulse: v128;
  impulseU: v128;
  impulseV: v128;
  inverseMass: v128;
  mass: v128;
  slipU: v128;
  slipV: v128;
  massUU: v128;
  massUV: v128;
  massVV: v128;
  slideMass: v128;

  get normal(): WideVec3 {
    return this.vector(0);
  }

  get u(): WideVec3 {
    return this.vector(1);
  }

  get v(): WideVec3 {
    return this.vector(2);
  }

  get armA(): WideVec3 {
    return this.vector(3);
  }

  get armB(): WideVec3 {
    return this.vector(4);
  }

  get next(): BatchRow {
    return this.neighbour(1);
  }

  neighbour(way: i32): BatchRow {
    return structAt<BatchRow, BatchRow>(this, <usize>way * ROW_BYTES);
  }

  vector(index: i32): WideVec3 {
    return structAt<Structs<WideVec3>, BatchRow>(this, offsetof<BatchRow>()).at(index);
  }
}

/** Its fields are followed by its constraints, where their bodies' motions are, and two inertias. */
@unmanaged
export class Batch {
  end: usize;
  /** The batch that ends where this one starts. The end of the last has this field too. */
  previous: usize;
  laneCount: i32;
  /** Each body's inverse mass. They add up to 1. */
  shareA: v128;
  shareB: v128;
  /** The unit of mass, as a share of the island's mass. */
  weight: v128;
  friction: v128;
  size: v128;
  restitutionThreshold: v128;
  /** A point below this gap has sunk in, and its approach is no impact. */
  sunkGap: v128;
  isPressed: v128;
  /** How much a radian of each body's turn counts towards `turn`. */
  frailtyA: v128;
  frailtyB: v128;
  turn: v128;

  get contacts(): Values<ContactConstraint> {
    return structAt<Values<ContactConstraint>, Batch>(this, offsetof<Batch>());
  }

  get a(): WideTwist {
    return structAt<WideTwist, Batch>(this, TWISTS_AT);
  }

  get b(): WideTwist {
    return structAt<WideTwist, Batch>(this, TWISTS_AT + offsetof<WideTwist>());
  }

  get inverseInertiaA(): WideTensor {
    return structAt<WideTensor, Batch>(this, TENSORS_AT);
  }

  get inverseInertiaB(): WideTensor {
    return structAt<WideTensor, Batch>(this, TENSORS_AT + offsetof<WideTensor>());
  }

  get firstRow(): BatchRow {
    return structAt<BatchRow, Batch>(this, HEADER_BYTES);
  }

  get lastRow(): BatchRow {
    return changetype<BatchRow>(this.end - ROW_BYTES);
  }

  has(row: BatchRow): bool {
    return addressOf(row) < this.end;
  }

  /** Takes in the first `count` of a list of constraints. Spare lanes give the first's bodies nothing. */
  fill(contacts: Values<ContactConstraint>, count: i32, islandMass: f64): void {
    let rows = 0;
    for (let lane = 0; lane < count; lane++) rows = max(rows, contacts.get(lane).pair.pointCount);
    const bytes = HEADER_BYTES + <usize>rows * ROW_BYTES;
    memory.fill(addressOf(this) + TWISTS_AT, 0, bytes - TWISTS_AT);
    this.end = addressOf(this) + bytes;
    batchAt(this.end).previous = addressOf(this);
    this.laneCount = count;
    this.isPressed = this.turn = all(0);
    for (let lane = 0; lane < LANES; lane++) {
      this.putPair(lane, contacts.get(lane < count ? lane : 0), islandMass);
      if (lane >= count) continue;
      this.putForces(lane);
      this.putGeometry(lane);
    }
    this.weigh();
  }

  /** Copies a constraint's axes, arms and gaps, and its bodies' inertia. `weigh` must follow. */
  putGeometry(lane: i32): void {
    const contact = this.contacts.get(lane);
    const unit = reducedMass(contact);
    this.inverseInertiaA.putMatrix(lane, contact.a.inverseInertia, unit);
    this.inverseInertiaB.putMatrix(lane, contact.b.inverseInertia, unit);
    // A fixed body's centre may be too far away for float32.
    const reachA = f64(contact.a.isDynamic);
    const reachB = f64(contact.b.isDynamic);
    let wide = this.firstRow;
    for (let row = contact.firstRow; contact.has(row); row = row.next, wide = wide.next) {
      wide.normal.put(lane, row.normal, 1);
      wide.u.put(lane, row.u, 1);
      wide.v.put(lane, row.v, 1);
      wide.armA.put(lane, row.armA, reachA);
      wide.armB.put(lane, row.armB, reachB);
      setLane(wide, offsetof<BatchRow>('gap'), lane, row.gap);
    }
    setLane(this, offsetof<Batch>('turn'), lane, 0);
  }

  /** Brings a lane's constraint up to date with what the solves have found. */
  writeBack(lane: i32): void {
    const contact = this.contacts.get(lane);
    const unit = reducedMass(contact);
    contact.isPressed = (i32x4.bitmask(this.isPressed) >> lane) & 1;
    let wide = this.firstRow;
    for (let row = contact.firstRow; contact.has(row); row = row.next, wide = wide.next) {
      row.gap = getLane(wide, offsetof<BatchRow>('gap'), lane);
      row.force = getLane(wide, offsetof<BatchRow>('force'), lane) * unit;
      row.forceU = getLane(wide, offsetof<BatchRow>('forceU'), lane) * unit;
      row.forceV = getLane(wide, offsetof<BatchRow>('forceV'), lane) * unit;
    }
  }

  /** Finds each row's masses. */
  weigh(): void {
    const one = all(1);
    for (let row = this.firstRow; this.has(row); row = row.next) {
      row.inverseMass = row.massUU = row.massVV = one;
      row.slipU = row.slipV = row.massUV = all(0);
      addCouplings(row, row.armA, this.inverseInertiaA);
      addCouplings(row, row.armB, this.inverseInertiaB);
      const uu = row.massUU;
      const uv = row.massUV;
      const vv = row.massVV;
      // Rounding must not take the determinant below what the masses alone give it.
      const determinant = f32x4.pmax(mulDifference(uu, vv, uv, uv), sub(add(uu, vv), one));
      const scale = f32x4.div(row.presence, determinant);
      row.mass = f32x4.div(row.presence, row.inverseMass);
      row.massUU = mul(vv, scale);
      row.massUV = mul(f32x4.neg(uv), scale);
      row.massVV = mul(uu, scale);
      row.slideMass = f32x4.div(row.presence, add(f32x4.pmax(uu, vv), f32x4.abs(uv)));
    }
  }

  /** Gives B an impulse and A its opposite, and adds to each one's spin. */
  @inline
  scatter(level: Level, impulse: WideVec3, spinA: WideVec3, spinB: WideVec3): void {
    scatterTo(this.a, offsetOf(level), impulse, f32x4.neg(this.shareA), spinA);
    scatterTo(this.b, offsetOf(level), impulse, this.shareB, spinB);
  }

  private putPair(lane: i32, contact: ContactConstraint, islandMass: f64): void {
    const unit = reducedMass(contact);
    const sunkGap = contact.pair.wasPressed ? -SLOP * contact.size : -Infinity;
    this.contacts.set(lane, contact);
    this.a.put(lane, addressOf(contact.a.velocity));
    this.b.put(lane, addressOf(contact.b.velocity));
    setLane(this, offsetof<Batch>('shareA'), lane, contact.a.inverseMass * unit);
    setLane(this, offsetof<Batch>('shareB'), lane, contact.b.inverseMass * unit);
    setLane(this, offsetof<Batch>('weight'), lane, unit / islandMass);
    setLane(this, offsetof<Batch>('friction'), lane, contact.friction);
    setLane(this, offsetof<Batch>('size'), lane, contact.size);
    setLane(this, offsetof<Batch>('restitutionThreshold'), lane, contact.restitutionThreshold);
    setLane(this, offsetof<Batch>('sunkGap'), lane, sunkGap);
    setLane(this, offsetof<Batch>('frailtyA'), lane, frailtyOf(contact.a));
    setLane(this, offsetof<Batch>('frailtyB'), lane, frailtyOf(contact.b));
  }

  private putForces(lane: i32): void {
    const contact = this.contacts.get(lane);
    const scale = contact.a.inverseMass + contact.b.inverseMass;
    let wide = this.firstRow;
    for (let row = contact.firstRow; contact.has(row); row = row.next, wide = wide.next) {
      setLane(wide, offsetof<BatchRow>('presence'), lane, 1);
      setLane(wide, offsetof<BatchRow>('force'), lane, row.force * scale);
      setLane(wide, offsetof<BatchRow>('forceU'), lane, row.forceU * scale);
      setLane(wide, offsetof<BatchRow>('forceV'), lane, row.forceV * scale);
    }
  }
}

export function batchAt(address: usize): Batch {
  return changetype<Batch>(address);
}

export function reducedMass(contact: ContactConstraint): f64 {
  return 1 / (contact.a.inverseMass + contact.b.inverseMass);
}

/** From a body's velocity to its motion at a level. */
export function offsetOf(level: Level): usize {
  return <usize>level * offsetof<Twist>();
}

/** About the ratio of a body's greatest radius of gyration to its least. Stale inertia errs by that. */
export function slendernessOf(body: Body): f64 {
  if (body.isIsotropic || !body.isDynamic) return 1;
  const inertia = body.localInertia;
  const inverse = body.localInverseInertia;
  const product = (inertia.xx + inertia.yy + inertia.zz) * (inverse.xx + inverse.yy + inverse.zz);
  return max(sqrt(product) / 3, 1);
}

function frailtyOf(body: Body): f64 {
  return body.isBall ? 0 : slendernessOf(body);
}

/** Adds one body's part of the inverse masses, which `weigh` then inverts in place. */
function addCouplings(row: BatchRow, arm: WideVec3, inverseInertia: WideTensor): void {
  const n = levers.at(0).cross(arm, row.normal);
  const u = levers.at(1).cross(arm, row.u);
  const v = levers.at(2).cross(arm, row.v);
  inverseInertia.map(turn, n);
  row.inverseMass = add(row.inverseMass, turn.dot(n));
  row.slipU = add(row.slipU, turn.dot(u));
  row.slipV = add(row.slipV, turn.dot(v));
  inverseInertia.map(turn, u);
  row.massUU = add(row.massUU, turn.dot(u));
  row.massUV = add(row.massUV, turn.dot(v));
  row.massVV = add(row.massVV, inverseInertia.map(turn, v).dot(v));
}

function scatterTo(to: WideTwist, at: usize, impulse: WideVec3, share: v128, spin: WideVec3): void {
  to.scatter(at, mul(impulse.x, share), mul(impulse.y, share));
  to.scatter(at + 16, mul(impulse.z, share), spin.x);
  to.scatter(at + 32, spin.y, spin.z);
}
