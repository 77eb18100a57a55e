// The contacts of any two shapes. Meshes must have their OBB trees readied.
//
// Near pieces give regions (gather.ts), and the pieces that meet choose among the overlaps
// (overlaps.ts). The search goes only as deep as it takes to account for them. Where it cannot, B is
// moved out, the contacts are found where the shapes then touch, and the move is added back.

import { Static } from '../../memory/pointers';
import { Contact, CONTACT_BYTES, ContactList, LIST_BYTES } from '../../narrowphase/contact';
import { Penetration, Proximity } from '../../narrowphase/proximity';
import { NO_CACHE } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { PosedShape } from '../../shapes/posed-shape';
import { Primitive, PrimitiveKind } from '../../shapes/shape';
import { findNearest } from '../distance/distance';
import { findPenetration, shortenMove } from '../penetration/penetration';
import { hasTimedOut, isPastDeadline } from './clock';
import { findConvexContacts, setWitness } from './convex-pair';
import { gatherRegions, grainOf } from './gather';
import { lendSupports } from './manifolds';
import { chooseOverlaps } from './overlaps';
import { MOST_PER_REGION, reduce } from './reduce';
import { MOST_REGIONS, regions } from './regions';
import { findMiddle, radiusOf, scene } from './scene';
import { doSuspectsMeet, isMeshAndConvex } from './suspects';
import { LEAST_SPACING, SAME_ANGLE, SHALLOW } from './tolerances';

export enum Outcome {
  Complete,
  TimedOut,
  /** The overlap is deep: call `findDeepContacts`. */
  NeedsMove,
  Endless,
}

/** Bodies at rest overlap by less than this share of the smaller, so the search starts there. */
const RESTING_DEPTH: f64 = 0.02;

/** Each search goes this many times deeper than the last. */
const DEEPENING: f64 = 3;

/**
 * Past this share of the smaller shape, or this many pairs, `penetration` is the better guide. Two
 * meshes stop sooner, since they may by then be looking at each other's far sides.
 */
const DEEP: f64 = 0.25;
const DEEP_FOR_MESHES: f64 = SHALLOW / 3;
const MOST_PAIRS = 2000;

/** For a shape held from both sides it is no guide at all, so the search goes on for longer. */
const WEDGED_PATIENCE = 16;

/** Normals with a cosine below this hold a shape from both sides. */
const OPPOSED: f64 = -0.5;

/** A wedged shape's way out is many times longer than it is deep, and is no help to a solver. */
const WEDGED_MOVE: f64 = 4;

/** The share by which a shape is shrunk to free it from flush walls: well above a tie. */
const PLAY: f64 = 1e-5;

/** Deepest first. */
export const foundContacts = changetype<ContactList>(
  memory.data(LIST_BYTES + MOST_REGIONS * MOST_PER_REGION * CONTACT_BYTES, 16),
);

const nearestPair = Static.of<Proximity>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const move = Static.of<Penetration>();
const lifted = Static.of<PosedShape>();
const speck = Static.of<Primitive>();
const probe = Static.of<PosedShape>();
const spare = Static.of<Contact>();

function areWithin(a: PosedShape, b: PosedShape, distance: f64): bool {
  return findNearest(a, b, distance, distance, NO_CACHE, nearestPair);
}

function listRegions(): void {
  regions.unite();
  lendSupports();
  foundContacts.count = 0;
  const spacing = LEAST_SPACING * scene.size + scene.slack;
  for (let i = 0; i < regions.count; i++) {
    reduce(regions.at(i).points, scene.tie, spacing, foundContacts);
  }
  for (let i = 0; i < foundContacts.count; i++) {
    const contact = foundContacts.at(i);
    const rise = scene.lift.dot(contact.normal);
    contact.depth = max(contact.depth + rise, -scene.margin);
    // A move along a wall shifts the contact on it, so the point follows the smaller shape.
    if (scene.isBSmaller) contact.subtract(contact, scene.lift);
    contact.addScaled(contact, contact.normal, scene.isBSmaller ? rise / 2 : -rise / 2);
  }
  foundContacts.sort(spare);
}

function isWedged(): bool {
  for (let i = 0; i < regions.count; i++) {
    const one = regions.at(i);
    for (let j = 0; j < i && one.depth >= -scene.tie; j++) {
      const other = regions.at(j);
      if (other.depth >= -scene.tie && one.normal.dot(other.normal) < OPPOSED) return true;
    }
  }
  return false;
}

function deepestSearch(): f64 {
  return (scene.a.isMesh && scene.b.isMesh ? DEEP_FOR_MESHES : DEEP) * scene.size;
}

function shallowestSearch(): f64 {
  const grain = max(grainOf(scene.a), grainOf(scene.b));
  // The margin is searched anyway.
  const free = min(min(scene.margin, scene.band * grain), SHALLOW * scene.size);
  return max(free, min(RESTING_DEPTH * scene.size, grain));
}

function gatherTo(depth: f64): i32 {
  return gatherRegions(depth, depth < deepestSearch());
}

/** Leaves in `lifted` the smaller shape, shrunk about its middle by a share of its size. */
function shrinkSmaller(a: PosedShape, b: PosedShape, share: f64): void {
  const smaller = scene.isBSmaller ? b : a;
  lifted
    .place(smaller.shape, smaller)
    .translation.lerp(smaller.translation, findMiddle(smaller), share);
  for (let axis = 0; axis < 3; axis++) lifted.column(axis).scale(smaller.column(axis), 1 - share);
}

/**
 * Whether the search is already far deeper than any overlap, since a slight shrinking parts the
 * shapes. No region parts a shape from the corner of a slot that it is twisted in, and a deeper search
 * would only find the way out of the slot.
 */
function isPastOverlaps(depth: f64): bool {
  const a = scene.a;
  const b = scene.b;
  if (regions.count == 0 || regions.at(regions.count - 1).depth < -scene.tie) return false;
  if (radiusOf(scene.isBSmaller ? b : a) == Infinity) return false;
  shrinkSmaller(a, b, min(depth / (WEDGED_MOVE * scene.size), DEEP_FOR_MESHES));
  return !areWithin(scene.isBSmaller ? a : b, lifted, 0);
}

/** For shapes that meet, once gathered to a depth. False if no regions account for all of the overlap. */
function searchOverlap(depth: f64, pairCount: i32): bool {
  while (scene.isTooShallow || !(chooseOverlaps(true) || isPastOverlaps(depth))) {
    const patience = isWedged() ? WEDGED_PATIENCE : 1;
    const mayDeepen = pairCount < patience * MOST_PAIRS && depth < patience * deepestSearch();
    if (hasTimedOut() || !(mayDeepen || scene.isTooShallow)) return false;
    pairCount = gatherTo((depth *= DEEPENING));
  }
  return true;
}

/** For shapes that do not meet. On the edge of the margin, the test of `intersects` has the last word. */
function listGaps(): void {
  chooseOverlaps(false);
  listRegions();
  if (hasTimedOut() || foundContacts.greatestDepth > scene.tie - scene.margin) return;
  if (!findNearest(scene.a, scene.b, scene.margin, 0, NO_CACHE, nearestPair)) {
    foundContacts.count = 0;
  } else if (foundContacts.count == 0) {
    setWitness(foundContacts.append(), nearestPair).depth = -min(
      nearestPair.distance,
      scene.margin,
    );
  }
}

/** `depthWeight` and `band` are as in `Scene`. */
export function findContacts(
  a: PosedShape,
  b: PosedShape,
  margin: f64,
  depthWeight: f64,
  band: f64 = Infinity,
): Outcome {
  foundContacts.count = 0;
  if (a.isConvex && b.isConvex) {
    convexA.setShape(a);
    const isFinite = findConvexContacts(convexA, convexB.setShape(b), margin, foundContacts);
    foundContacts.sort(spare);
    return isFinite ? Outcome.Complete : Outcome.Endless;
  }
  // Gathering mostly shows a mesh and a convex shape to be apart, which spares a search of its own.
  const gathersFirst = margin > 0 && isMeshAndConvex(a, b);
  let doMeet = gathersFirst || areWithin(a, b, 0);
  if (!doMeet && margin == 0) return Outcome.Complete;
  scene.start(a, b, margin, depthWeight, band);
  const depth = doMeet ? shallowestSearch() : 0;
  const pairCount = doMeet ? gatherTo(depth) : gatherRegions(0);
  if (gathersFirst && !scene.isTooShallow) doMeet = doSuspectsMeet();
  if (doMeet) {
    const isAccounted = searchOverlap(depth, pairCount);
    if (scene.isEndless) return Outcome.Endless;
    listRegions();
    if (!isAccounted && !isPastDeadline()) return Outcome.NeedsMove;
  } else if (pairCount > 0) {
    listGaps();
  }
  return hasTimedOut() ? Outcome.TimedOut : Outcome.Complete;
}

/** Points follow the smaller shape, so only the larger can be missed. */
function isStray(contact: Contact, a: PosedShape, b: PosedShape): bool {
  probe.setIdentity();
  probe.place(speck.set(PrimitiveKind.Sphere, 0, 0, 0), probe).translation.copy(contact);
  const reach = abs(contact.depth) / 2 + SAME_ANGLE * scene.size + scene.slack;
  return !areWithin(scene.isBSmaller ? a : b, probe, reach);
}

/** The contacts of B when moved by `move`, as they are once it is put back. */
function findLiftedContacts(a: PosedShape, b: PosedShape): void {
  // A hair's gap gives every pair one normal, where touching would leave a choice.
  scene.lift.scale(move, move.depth + 2 * scene.tie);
  scene.a = a;
  scene.b = lifted.place(b.shape, b);
  lifted.translation.add(b.translation, scene.lift);
  gatherRegions(0);
  chooseOverlaps(false);
  listRegions();
  // The move can bring B beside a face that it is nowhere near.
  let kept = 0;
  for (let i = 0; i < foundContacts.count; i++) {
    const contact = foundContacts.at(i);
    if (!isStray(contact, a, b)) foundContacts.at(kept++).assign(contact);
    else if (i == 0 && areWithin(a, b, 0)) foundContacts.at(kept++).copy(nearestPair.pointA);
  }
  foundContacts.count = kept;
  if (kept > 0 || hasTimedOut() || !areWithin(a, b, 0)) return;
  nearestPair.normal.copy(move);
  setWitness(foundContacts.append(), nearestPair).depth = move.depth;
}

/**
 * No move along flush walls is free of them, so the search for one leaves the slot altogether. With
 * the smaller shape a hair smaller, it finds the way back along them. False if there is none.
 */
function slideAlongWalls(a: PosedShape, b: PosedShape): bool {
  const smaller = scene.isBSmaller ? b : a;
  if (foundContacts.at(0).depth > scene.tie || radiusOf(smaller) == Infinity) return false;
  shrinkSmaller(a, b, PLAY);
  const looseA = scene.isBSmaller ? a : lifted;
  const looseB = scene.isBSmaller ? lifted : b;
  const outOfSlot = move.depth;
  if (areWithin(looseA, looseB, 0)) shortenMove(looseA, looseB, scene.size, scene.slack, move);
  move.depth += 2 * PLAY * scene.size;
  return move.depth < outOfSlot;
}

/** Continues `findContacts`, by the move of B that parts the shapes. Each mesh must have its hull. */
export function findDeepContacts(a: PosedShape, b: PosedShape): Outcome {
  findPenetration(a, b, NO_CACHE, SHALLOW, move);
  if (move.depth == Infinity) return regions.count > 0 ? Outcome.Complete : Outcome.Endless;
  const isHeld = isWedged() && move.depth > WEDGED_MOVE * foundContacts.at(0).depth;
  if (!isHeld || slideAlongWalls(a, b)) findLiftedContacts(a, b);
  return hasTimedOut() ? Outcome.TimedOut : Outcome.Complete;
}
