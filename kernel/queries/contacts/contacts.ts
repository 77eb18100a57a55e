// The contacts of any two shapes. Meshes must have their OBB trees readied.
//
// Pieces show a shallow overlap truly. In a deep one the deepest parts cross no surface, so B is
// first moved out, the contacts are found where the shapes then touch, and the move is added back.
import { NO_CACHE } from '../../narrowphase/separation';
import { Convex } from '../../shapes/convex';
import { addWitness, findConvexContacts, manifold } from './convex-pair';
import { hasTimedOut, isPastDeadline } from './clock';
import { Contact, CONTACT_BYTES, ContactList, LIST_BYTES } from '../../narrowphase/contact';
import { comesWithin } from './crowding';
import { gatherRegions, isClear, leastGap, rulesOutGap } from './gather';
import { keepManifold, Verdict } from './piece-pair';
import { MOST_PER_REGION, reduce } from './reduce';
import { MOST_REGIONS, regionAt, regionCount } from './regions';
import { findMiddle, radiusOf, scene } from './scene';
import { LEAST_SPACING } from './tolerances';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { findNearest } from '../distance/distance';
import { Penetration, Proximity } from '../../narrowphase/proximity';
import { findPenetration, shortenMove } from '../penetration/penetration';

export enum Outcome {
  Complete,
  TimedOut,
  /** The overlap is deep: call `findDeepContacts`. */
  NeedsMove,
  Endless,
}

/** Normals with a cosine below this hold a shape from both sides. */
const OPPOSED: f64 = -0.5;

/** A wedged shape's way out is many times longer than it is deep, and is no help to a solver. */
const WEDGED_MOVE: f64 = 4;

/** The share by which a shape is shrunk to free it from flush walls: well above a tie. */
const PLAY: f64 = 1e-5;

/** A curved surface may fall away from a contact's plane by this share of the smaller shape. */
const STRAY: f64 = 0.05;

/** An overlap under this share of the smaller shape is best undone the way that it came. */
const SHALLOW: f64 = 0.1;

/** Deepest first. */
export const foundContacts = changetype<ContactList>(
  memory.data(LIST_BYTES + MOST_REGIONS * MOST_PER_REGION * CONTACT_BYTES, 16),
);

const nearestPair = Static.of<Proximity>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const move = Static.of<Penetration>();
const lifted = Static.of<PosedShape>();
const spare = Static.of<Contact>();

function listRegions(): void {
  foundContacts.count = 0;
  const spacing = LEAST_SPACING * scene.size + scene.slack;
  for (let i = 0; i < regionCount; i++)
    reduce(regionAt(i).points, scene.tie, spacing, foundContacts);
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

function keepNearestPair(normal: Vec3): void {
  manifold.count = 0;
  addWitness(nearestPair, normal);
  keepManifold();
}

/**
 * The nearest points of shapes that are apart are a true contact, even in a crevice too tight for
 * the test of ghosts. Adds them if the regions missed them. False if the shapes turn out to meet.
 */
function includeNearest(): bool {
  let gap = scene.margin + scene.lift.length();
  for (let i = 0; i < regionCount; i++) gap = min(gap, -regionAt(i).deepest.depth - scene.tie);
  if (regionCount > 0 && scene.lift.taxicab() == 0 && rulesOutGap(gap)) return true;
  if (gap < 0 || !findNearest(scene.a, scene.b, gap, 0, NO_CACHE, nearestPair)) return true;
  if (nearestPair.distance == 0) return false;
  keepNearestPair(nearestPair.normal);
  return true;
}

export function findContacts(a: PosedShape, b: PosedShape, margin: f64, depthWeight: f64): Outcome {
  foundContacts.count = 0;
  if (a.isConvex && b.isConvex) {
    const isFinite = findConvexContacts(
      convexA.setShape(a),
      convexB.setShape(b),
      margin,
      foundContacts,
    );
    foundContacts.sort(spare);
    return isFinite ? Outcome.Complete : Outcome.Endless;
  }
  // Without a margin, the test that `intersects` makes is much the quicker way to a miss.
  if (margin == 0 && !findNearest(a, b, 0, 0, NO_CACHE, nearestPair)) return Outcome.Complete;
  scene.start(a, b, margin, depthWeight);
  const verdict = gatherRegions();
  // It also has the last word on the very edge of a margin.
  const isUnsure = margin > 0 && leastGap >= margin - scene.tie;
  if (isUnsure && (isClear || !findNearest(a, b, margin, margin, NO_CACHE, nearestPair)))
    return Outcome.Complete;
  if (verdict == Verdict.Endless) return Outcome.Endless;
  const needsMove =
    !hasTimedOut &&
    (!includeNearest() ||
      (verdict == Verdict.Doubtful && findNearest(a, b, 0, 0, NO_CACHE, nearestPair)));
  // A distance that rounding puts on the other side of the margin.
  if (!hasTimedOut && !needsMove && regionCount == 0) {
    findNearest(a, b, margin, margin, NO_CACHE, nearestPair);
    keepNearestPair(nearestPair.normal);
  }
  listRegions();
  if (needsMove && !isPastDeadline()) return Outcome.NeedsMove;
  return hasTimedOut ? Outcome.TimedOut : Outcome.Complete;
}

function isWedged(moveLength: f64): bool {
  if (regionCount == 0 || moveLength <= WEDGED_MOVE * foundContacts.at(0).depth) return false;
  for (let i = 0; i < regionCount; i++) {
    const one = regionAt(i).deepest;
    for (let j = 0; j < i && one.depth >= 0; j++) {
      const other = regionAt(j).deepest;
      if (other.depth >= 0 && one.normal.dot(other.normal) < OPPOSED) return true;
    }
  }
  return false;
}

function isStray(contact: Contact, larger: PosedShape): bool {
  const reach = abs(contact.depth) / 2 + STRAY * scene.size + scene.slack;
  return !comesWithin(larger, contact, reach, contact.normal);
}

/**
 * The move can bring B beside a face that it is nowhere near, whose plane then gives a contact in
 * thin air. Points follow the smaller shape, so only the larger can be missed. The deepest is needed
 * to part the shapes, so it goes to a point that they share.
 */
function dropStrays(a: PosedShape, b: PosedShape): void {
  if (foundContacts.count == 0) return;
  const larger = scene.isBSmaller ? a : b;
  if (isStray(foundContacts.at(0), larger) && findNearest(a, b, 0, 0, NO_CACHE, nearestPair)) {
    foundContacts.at(0).copy(nearestPair.pointA);
  }
  let kept = 1;
  for (let i = 1; i < foundContacts.count; i++) {
    const contact = foundContacts.at(i);
    if (!isStray(contact, larger)) foundContacts.at(kept++).assign(contact);
  }
  foundContacts.count = kept;
}

/** Scales a bounded shape about its middle, and leaves the result in `lifted`. */
function loosen(shape: PosedShape): PosedShape {
  lifted.place(shape.shape, shape);
  for (let axis = 0; axis < 3; axis++) lifted.column(axis).scale(shape.column(axis), 1 - PLAY);
  lifted.translation.lerp(shape.translation, findMiddle(shape), PLAY);
  return lifted;
}

/**
 * No move along flush walls is free of them, so the search for one leaves the slot altogether. With
 * the smaller shape a hair smaller, it finds the way back along them: it shortens `move`.
 */
function slidesAlongWalls(a: PosedShape, b: PosedShape, moveLength: f64): bool {
  const isFlush = foundContacts.at(0).depth <= scene.tie;
  if (!isFlush || radiusOf(scene.isBSmaller ? b : a) == Infinity) return false;
  const looseA = scene.isBSmaller ? a : loosen(a);
  const looseB = scene.isBSmaller ? loosen(b) : b;
  if (!findNearest(looseA, looseB, 0, 0, NO_CACHE, nearestPair)) return false;
  shortenMove(looseA, looseB, scene.size, scene.slack, move);
  return move.depth < moveLength - 2 * PLAY * scene.size;
}

/** Continues `findContacts`, by the move of B that parts the shapes. Each mesh must have its hull. */
export function findDeepContacts(a: PosedShape, b: PosedShape): Outcome {
  findPenetration(a, b, NO_CACHE, SHALLOW, move);
  const depth = move.depth;
  if (depth == Infinity) return regionCount > 0 ? Outcome.Complete : Outcome.Endless;
  if (!isWedged(depth)) return findLiftedContacts(a, b, move, depth);
  if (!slidesAlongWalls(a, b, depth)) return Outcome.Complete;
  return findLiftedContacts(a, b, move, move.depth + 2 * PLAY * scene.size);
}

function findLiftedContacts(a: PosedShape, b: PosedShape, normal: Vec3, depth: f64): Outcome {
  // A hair's gap gives every pair one normal, where touching would leave a choice.
  scene.lift.scale(normal, depth + 2 * scene.tie);
  scene.a = a;
  scene.b = lifted.place(b.shape, b);
  lifted.translation.add(b.translation, scene.lift);
  gatherRegions();
  if (!hasTimedOut) includeNearest();
  listRegions();
  dropStrays(a, b);
  if (hasTimedOut) return Outcome.TimedOut;
  if (regionCount == 0) {
    findNearest(a, b, 0, 0, NO_CACHE, nearestPair);
    manifold.count = 0;
    addWitness(nearestPair, normal);
    foundContacts.append().assign(manifold.at(0)).depth = depth;
  }
  return Outcome.Complete;
}
