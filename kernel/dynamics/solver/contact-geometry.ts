// Builds an island's contact constraints, and keeps them true while its bodies turn.
import { Affine } from '../../math/affine';
import { Vec3 } from '../../math/vec3';
import { addressOf, Static } from '../../memory/pointers';
import { CURVED_A, CURVED_B } from '../../narrowphase/contact';
import { Body, BodyType, Level } from '../body';
import { sizeOfPair } from '../ccd/paths';
import { Pair } from '../pair';
import { NONE } from '../state';
import { SLOP } from '../tolerances';
import { Batch, BATCH_BYTES, batchAt } from './batch';
import { addColoured, beginColouring, buildBatches, NO_COLOUR, takeColour } from './colouring';
import { constraintAt, CONTACT_BYTES, ContactConstraint, ContactRow } from './contact-constraint';
import { Island } from './island';
import { all } from './wide';

/** The room that a point may take, in a constraint and in a batch. */
export const CONSTRAINT_BYTES: usize = CONTACT_BYTES + BATCH_BYTES;

/** The end of the last constraint, like that of the last batch, has a link back. */
const LINK_BYTES: usize = 32;

/** In radians. Arms that are this stale misplace a point by less than TOUCH of its distance. */
const STALE_TURN: f64 = 0.008;

/** Likewise in a batch, whose bodies have no joints to feed: about the turn of a collision step. */
const STALE_BATCH_TURN: f64 = 0.12;

const spareA = Static.of<Affine>();
const spareB = Static.of<Affine>();
const offset = Static.of<Vec3>();
const onPlane = Static.of<Vec3>();

/** Each point is one of the rider, on a plane of the carrier. */
function isCarrierA(a: Body, b: Body): bool {
  return b.isBall != 0 || (!a.isBall && a.radius >= b.radius);
}

/** How far a body's foreseen path takes the end of an arm along a direction. */
function travelAlong(body: Body, arm: Vec3, direction: Vec3): f64 {
  return offset.cross(body.path.turn, arm).add(offset, body.path.shift).dot(direction);
}

/** Both bodies are at the start of the step. */
function placeRow(row: ContactRow, a: Body, b: Body): void {
  const point = row.point;
  const time = point.time;
  const atA = time == 0 ? a.frame : a.frameAt(spareA, time);
  const atB = time == 0 ? b.frame : b.frameAt(spareB, time);
  const normal = atA.mapVector(row.normal, point.normal);
  const armA = atA.mapVector(row.armA, point.onA);
  const armB = atB.mapVector(row.armB, point.onB);
  offset.subtract(atB.translation, atA.translation).add(offset, armB).subtract(offset, armA);
  // Equal and opposite impulses keep angular momentum only if they act at one point.
  armA.addScaled(armA, offset, 0.5);
  armB.addScaled(armB, offset, -0.5);
  row.gap = point.gap = offset.dot(normal);
  if (time > 0) row.gap -= time * (travelAlong(b, armB, normal) - travelAlong(a, armA, normal));
  if (isCarrierA(a, b)) row.localNormal.copy(point.normal);
  else atB.pullBack(row.localNormal, normal);
  row.v.cross(normal, row.u.perpendicularTo(normal));
  row.force = point.force;
  row.forceU = point.friction.dot(row.u);
  row.forceV = point.friction.dot(row.v);
  row.isResting = 0;
}

function addConstraint(island: Island, pair: Pair, a: Body, b: Body): ContactConstraint {
  const state = island.state;
  const contact = constraintAt(island.contactsEnd);
  contact.a = a;
  contact.b = b;
  contact.pair = pair;
  contact.impact = NONE;
  contact.isPressed = 0;
  contact.size = sizeOfPair(a, b);
  contact.friction = sqrt(a.friction * b.friction);
  contact.restitution = max(a.restitution, b.restitution);
  // What a step of free fall gives; with no forces, a slop in a second.
  contact.restitutionThreshold = max(a.pull, b.pull) * state.stepDuration + SLOP * contact.size;
  let row = contact.firstRow;
  for (let i = 0; i < pair.pointCount; i++, row = row.next) {
    row.point = state.point(pair, i);
    placeRow(row, a, b);
  }
  island.contactsEnd = contact.end = addressOf(row);
  constraintAt(contact.end).previous = addressOf(contact);
  island.pointCount += pair.pointCount;
  return contact;
}

/** Readies a constraint that is solved by itself. */
function prepare(island: Island, contact: ContactConstraint): void {
  contact.weigh();
  contact.close(Level.Velocity, 0);

  contact.mostImpulse = contact.mostDrag = Infinity;
  contact.isTimed = i32(contact.restitution > 0);
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    if (row.approach * island.substep > contact.size) contact.isTimed = 1;
  }
  island.hasTimedPairs |= contact.isTimed;
}

/** Those of the pairs whose less movable body has this type. */
function addConstraints(island: Island, type: BodyType): void {
  for (let i = 0; i < island.pairCount; i++) {
    const pair = island.pair(i);
    const a = island.state.body(pair.a);
    const b = island.state.body(pair.b);
    if (pair.isBatched || (a.isDynamic ? b.type : a.type) != type) continue;
    prepare(island, addConstraint(island, pair, a, b));
  }
}

function addBatchedConstraints(island: Island): void {
  const isLarge = beginColouring(island);
  for (let i = 0; i < island.pairCount; i++) {
    const pair = island.pair(i);
    const a = island.state.body(pair.a);
    const b = island.state.body(pair.b);
    const colour = isLarge ? takeColour(island, a, b) : NO_COLOUR;
    pair.isBatched = i32(colour != NO_COLOUR);
    if (pair.isBatched) addColoured(addConstraint(island, pair, a, b), colour);
  }
}

/** The last constraint on a body is the one that a pass leaves satisfied, so fixed bodies go last. */
export function buildContacts(island: Island): void {
  island.batched = island.contactsEnd = island.state.constraints;
  island.pointCount = island.hasTimedPairs = 0;
  addBatchedConstraints(island);
  island.contacts = island.contactsEnd;
  addConstraints(island, BodyType.Kinematic);
  island.afterPushers = island.contactsEnd;
  addConstraints(island, BodyType.Dynamic);
  island.beforeFixed = island.contactsEnd;
  addConstraints(island, BodyType.Fixed);
  island.batches = island.batchesEnd = island.contactsEnd + LINK_BYTES;
  if (island.batched < island.contacts) buildBatches(island);
}

/** Brings a constraint's arms, axes and gaps to a share of the step. */
function follow(contact: ContactConstraint, time: f64): void {
  const isOnA = isCarrierA(contact.a, contact.b);
  const way: f64 = isOnA ? 1 : -1;
  const carrier = isOnA ? contact.a : contact.b;
  const rider = isOnA ? contact.b : contact.a;
  // On other curved surfaces the contact rolls away from any point that could be followed.
  const curves = contact.pair.curves;
  const canFollow = curves == 0 || (rider.isBall != 0 && !(curves & (isOnA ? CURVED_A : CURVED_B)));
  const carrierFrame = carrier.frameWhen(time, spareA);
  const riderFrame = rider.frameWhen(time, spareB);
  for (let row = contact.firstRow; canFollow && contact.has(row); row = row.next) {
    const point = row.point;
    if (time < point.time) continue;
    const normal = carrierFrame.mapVector(row.normal, row.localNormal);
    const arm = isOnA ? row.armB : row.armA;
    if (rider.isBall) arm.scale(normal, -way * rider.radius);
    else riderFrame.mapVector(arm, isOnA ? point.onB : point.onA);
    const reach = isOnA ? row.armA : row.armB;
    reach.subtract(riderFrame.translation, carrierFrame.translation).add(reach, arm);
    carrierFrame.mapVector(onPlane, isOnA ? point.onA : point.onB);
    row.gap = way * offset.subtract(reach, onPlane).dot(normal);
    if (row.u.cross(row.v, normal).taxicab() > 0.5) row.u.normalise(row.u);
    else row.u.perpendicularTo(normal);
    row.v.cross(normal, row.u);
  }
}

/** Likewise, and its masses too. */
export function track(contact: ContactConstraint, time: f64): void {
  follow(contact, time);
  contact.weigh();
}

function trackBatch(batch: Batch, time: f64): void {
  const stale = i32x4.bitmask(f32x4.gt(batch.turn, all(STALE_BATCH_TURN)));
  if (stale == 0) return;
  for (let lane = 0; lane < batch.laneCount; lane++) {
    if (((stale >> lane) & 1) == 0) continue;
    batch.writeBack(lane);
    follow(batch.contacts.get(lane), time);
    batch.putGeometry(lane);
  }
  batch.weigh();
}

function turnRateOf(body: Body): f64 {
  return body.isBall ? 0 : body.spin.taxicab();
}

/** After a drift of so many seconds. Arms left as they were would feed a taut chain with energy. */
export function trackContacts(island: Island, drift: f64): void {
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    contact.turn += (turnRateOf(contact.a) + turnRateOf(contact.b)) * drift;
    if (contact.turn > STALE_TURN) track(contact, island.time);
  }
  for (let at = island.batches; at < island.batchesEnd; at = batchAt(at).end) {
    trackBatch(batchAt(at), island.time);
  }
}

/** For the bodies whose inertia `stiffen` has changed. It is restored by the next drift. */
export function reweighStiffened(island: Island): void {
  for (let at = island.contacts; at < island.contactsEnd; at = constraintAt(at).end) {
    const contact = constraintAt(at);
    if (!contact.a.isStiffened && !contact.b.isStiffened) continue;
    contact.weigh();
    contact.turn = Infinity;
  }
}

/** Keeps the forces for the next step. */
export function saveForces(contact: ContactConstraint): void {
  for (let row = contact.firstRow; contact.has(row); row = row.next) {
    const point = row.point;
    point.force = row.force;
    point.friction.scale(row.u, row.forceU).addScaled(point.friction, row.v, row.forceV);
    // The frame that a foreseen point was found in is about to be forgotten.
    if (point.time > 0) contact.a.frameAt(spareA, 0).pullBack(point.normal, row.normal);
  }
}
