// Where two pieces' supporting features lie over each other along a normal, and how deep.
// The work is in a frame whose z is that normal, about the smaller piece's anchor.
import { Convex, Core } from '../shapes/convex';
import { Affine } from '../math/affine';
import { SMALLEST_LENGTH, Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { CONTACT_BYTES, ContactList, LIST_BYTES } from './contact';
import { Feature, MOST_CORNERS, outlineFeature, outlineWholeTriangle } from './feature';

/** Each side of one outline adds at most a corner to the other. Rounding gets as many again. */
const MOST_CLIPPED = 4 * MOST_CORNERS;
const FEATURE_BYTES = <i32>(offsetof<Feature>() + MOST_CLIPPED * offsetof<Vec3>());

/** The sine of the widest angle at which two edges lie along each other, rather than cross. */
const PARALLEL: f64 = 0.02;

/** The cosine of the steepest face whose height can be read off without magnifying rounding much. */
const LEAST_FACING: f64 = 0.05;

/** What `clipFeatures` found, with room for one more. */
export const manifold = changetype<ContactList>(
  memory.data(LIST_BYTES + (MOST_CLIPPED + 1) * CONTACT_BYTES, 16),
);

/** After `findFeatures`, the cosine between each piece's face and the normal; 0 without a face. */
export let facingA: f64 = 0;
export let facingB: f64 = 0;

const featureA = changetype<Feature>(memory.data(FEATURE_BYTES, 16));
const featureB = changetype<Feature>(memory.data(FEATURE_BYTES, 16));
const spare = changetype<Feature>(memory.data(FEATURE_BYTES, 16));
const frame = Static.of<Affine>();
const planeA = Static.of<Vec3>();
const planeB = Static.of<Vec3>();
const toward = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const side = Static.of<Vec3>();
const point = Static.of<Vec3>();

let partA = 0;
let partB = 0;
let isPlaneA: bool = false;
let isPlaneB: bool = false;

export function hasRoundFeature(): bool {
  return (featureA.isRound | featureB.isRound) != 0;
}

/** How far B must move along a unit normal to be wholly past A. Neither is a half-space. */
export function depthAlong(a: Convex, b: Convex, normal: Vec3): f64 {
  const extents = a.extentAlong(normal) + b.extentAlong(toward.scale(normal, -1));
  return extents + offset.subtract(a.anchor, b.anchor).dot(normal);
}

/** Writes the unit normal about which the corners wind, if they have one. */
function findPlane(plane: Vec3, feature: Feature): bool {
  if (feature.count < 3) return false;
  const first = feature.corners.at(0);
  plane.set(0, 0, 0);
  for (let i = 2; i < feature.count; i++) {
    side.subtract(feature.corners.at(i - 1), first);
    plane.add(plane, side.cross(side, offset.subtract(feature.corners.at(i), first)));
  }
  const area = plane.length();
  if (area > SMALLEST_LENGTH) plane.scale(plane, 1 / area);
  return area > SMALLEST_LENGTH;
}

/** The cosine between a unit direction and the face that a bounded piece turns to it; 0 without one. */
export function findFacing(piece: Convex, outward: Vec3): f64 {
  outlineFeature(spare, piece, outward);
  return findPlane(point, spare) ? abs(point.dot(outward)) : 0;
}

/** `way` is 1 for A and -1 for B. */
function findFeature(out: Feature, plane: Vec3, piece: Convex, other: Convex, way: f64): f64 {
  if (piece.isHalfSpace) {
    out.count = out.isRound = 0;
    out.append().set(0, 0, offset.subtract(piece.anchor, frame.translation).dot(frame.column(2)));
    plane.set(0, 0, 1);
    return 1;
  }
  if (other.isHalfSpace && piece.core == Core.Triangle) outlineWholeTriangle(out, piece);
  else outlineFeature(out, piece, toward.scale(frame.column(2), way));
  offset.subtract(piece.anchor, frame.translation);
  for (let i = 0; i < out.count; i++) {
    const corner = out.corners.at(i);
    frame.pullBack(corner, corner.add(corner, offset));
    corner.z += way * piece.rounding;
  }
  return findPlane(plane, out) ? abs(plane.z) : 0;
}

/** At most one piece may be a half-space, and the normal is then its own. */
export function findFeatures(a: Convex, b: Convex, normal: Vec3): void {
  frame.column(2).copy(normal);
  frame.column(1).cross(normal, frame.column(0).perpendicularTo(normal));
  frame.translation.copy(a.reach < b.reach ? a.anchor : b.anchor);
  partA = a.part;
  partB = b.part;
  facingA = findFeature(featureA, planeA, a, b, 1);
  facingB = findFeature(featureB, planeB, b, a, -1);
  isPlaneA = a.isHalfSpace;
  isPlaneB = b.isHalfSpace;
}

function addContact(at: Vec3, heightA: f64, heightB: f64): void {
  const contact = manifold.append();
  frame.mapPoint(contact, point.set(at.x, at.y, (heightA + heightB) / 2));
  contact.normal.copy(frame.column(2));
  contact.depth = heightA - heightB;
  contact.partA = partA;
  contact.partB = partB;
}

/** Keeps what lies on the side of the line through `origin` that the level unit `inward` points to. */
function cut(out: Feature, subject: Feature, origin: Vec3, inward: Vec3, slack: f64): void {
  const count = subject.count;
  out.count = 0;
  if (count == 0) return;
  let from = subject.corners.at(count - 1);
  let fromInside = (from.x - origin.x) * inward.x + (from.y - origin.y) * inward.y;
  for (let i = 0; i < count && out.count < MOST_CLIPPED - 1; i++) {
    const to = subject.corners.at(i);
    const toInside = (to.x - origin.x) * inward.x + (to.y - origin.y) * inward.y;
    // A corner on the line is its own crossing, and a segment has no side that leads back.
    const crosses = min(fromInside, toInside) < -slack && max(fromInside, toInside) > slack;
    if (crosses && (count > 2 || i == 1)) {
      out.append().lerp(from, to, fromInside / (fromInside - toInside));
    }
    if (toInside >= -slack) out.append().copy(to);
    from = to;
    fromInside = toInside;
  }
}

/** Sutherland and Hodgman's clipping. Returns the buffer that holds the result. */
function cutToFace(subject: Feature, face: Feature, plane: Vec3, slack: f64): Feature {
  let current = subject;
  let next = spare;
  let from = face.corners.at(face.count - 1);
  for (let i = 0; i < face.count; i++) {
    const to = face.corners.at(i);
    const length = side.set(from.y - to.y, to.x - from.x, 0).length();
    from = to;
    if (length <= slack + SMALLEST_LENGTH) continue;
    cut(next, current, to, side.scale(side, copysign(1 / length, plane.z)), slack);
    const done = next;
    next = current;
    current = done;
  }
  return current;
}

function clipToFace(faceIsA: bool, slack: f64): void {
  const face = faceIsA ? featureA : featureB;
  const plane = faceIsA ? planeA : planeB;
  let subject = faceIsA ? featureB : featureA;
  if (!isPlaneA && !isPlaneB) subject = cutToFace(subject, face, plane, slack);
  const origin = face.corners.at(0);
  for (let i = 0; i < subject.count; i++) {
    const at = subject.corners.at(i);
    const height = origin.z - ((at.x - origin.x) * plane.x + (at.y - origin.y) * plane.y) / plane.z;
    addContact(at, faceIsA ? height : at.z, faceIsA ? at.z : height);
  }
}

/** Two edges that lie along each other meet at the ends of their common stretch. */
function clipEdges(slack: f64): void {
  const start = featureA.corners.at(0);
  const end = featureA.corners.at(1);
  const length = side.set(end.x - start.x, end.y - start.y, 0).length();
  offset.subtract(featureB.corners.at(1), featureB.corners.at(0)).z = 0;
  if (length <= slack + SMALLEST_LENGTH) return;
  side.scale(side, 1 / length);
  if (abs(side.x * offset.y - side.y * offset.x) > PARALLEL * offset.length()) return;
  cut(spare, featureB, start, side, slack);
  cut(featureB, spare, end, toward.scale(side, -1), slack);
  for (let i = 0; i < featureB.count; i++) {
    const at = featureB.corners.at(i);
    const along = offset.subtract(at, start).dot(side);
    if (abs(side.x * offset.y - side.y * offset.x) > PARALLEL * length) continue;
    addContact(at, start.z + ((end.z - start.z) * along) / length, at.z);
  }
}

/** Fills `manifold` from the last features found, which it uses up. `slack` is a length of rounding. */
export function clipFeatures(slack: f64): void {
  manifold.count = 0;
  if (isPlaneA || isPlaneB) clipToFace(isPlaneA, slack);
  else if (max(facingA, facingB) > LEAST_FACING) clipToFace(facingA >= facingB, slack);
  else if (featureA.count == 2 && featureB.count == 2) clipEdges(slack);
}
