// Where two pieces' supporting features lie over each other along a normal, and how deep.
// The work is in a frame whose z is that normal, about the smaller piece's anchor.
import { Convex, Core } from '../shapes/convex';
import { Affine } from '../math/affine';
import { SMALLEST_LENGTH, Vec3 } from '../math/vec3';
import { Static, structAt } from '../memory/pointers';
import {
  Contact,
  CONTACT_BYTES,
  ContactList,
  CURVED_A,
  CURVED_B,
  edgeId,
  FACE_ID,
  LIST_BYTES,
  mixIds,
} from './contact';
import {
  Corner,
  Feature,
  MOST_CORNERS,
  outlineFeature,
  outlineWholeTriangle,
  vertexId,
} from './feature';
import { ALIGNED_EDGES_SINE, LEAST_FACING_COSINE } from '../math/tolerances';

/** Each side of one outline adds at most a corner to the other. Rounding gets as many again. */
const MOST_CLIPPED = 4 * MOST_CORNERS;
const FEATURE_BYTES = <i32>(offsetof<Feature>() + MOST_CLIPPED * offsetof<Corner>());

/** For what `FeaturePair.clip` finds, and one more. */
export const MANIFOLD_BYTES = LIST_BYTES + (MOST_CLIPPED + 1) * CONTACT_BYTES;
export const FEATURE_PAIR_BYTES = <i32>offsetof<FeaturePair>() + 2 * FEATURE_BYTES;

const spare = changetype<Feature>(memory.data(FEATURE_BYTES, 16));
const otherSpare = changetype<Feature>(memory.data(FEATURE_BYTES, 16));
const toward = Static.of<Vec3>();
const offset = Static.of<Vec3>();
const side = Static.of<Vec3>();
const point = Static.of<Vec3>();

/** How far B must move along a unit normal to be wholly past A. Neither is a half-space. */
export function depthAlong(a: Convex, b: Convex, normal: Vec3): f64 {
  const extents = a.extentAlong(normal) + b.extentAlong(toward.scale(normal, -1));
  return extents + offset.subtract(a.anchor, b.anchor).dot(normal);
}

/** False if the corners have no normal. */
function findPlane(feature: Feature): bool {
  const plane = feature.normal;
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

/** Writes the outward normal of the face that a bounded piece turns to a unit direction, if any. */
export function findFace(out: Vec3, piece: Convex, outward: Vec3): bool {
  outlineFeature(spare, piece, outward);
  if (!findPlane(spare)) return false;
  out.scale(spare.normal, copysign(1.0, spare.normal.dot(outward)));
  return true;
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
    const crosses =
      fromInside < -slack ? toInside > slack : fromInside > slack && toInside < -slack;
    if (crosses && (count > 2 || i == 1)) {
      out.append().lerp(from, to, fromInside / (fromInside - toInside));
    }
    if (toInside >= -slack) out.append().copy(to);
    from = to;
    fromInside = toInside;
  }
}

/** Sutherland and Hodgman's clipping. Returns the buffer that holds the result. */
function cutToFace(subject: Feature, face: Feature, slack: f64): Feature {
  let current = subject;
  let next = spare;
  let from = face.corners.at(face.count - 1);
  for (let i = 0; i < face.count; i++) {
    const to = face.corners.at(i);
    const length = side.set(from.y - to.y, to.x - from.x, 0).length();
    from = to;
    if (length <= slack + SMALLEST_LENGTH) continue;
    cut(next, current, to, side.scale(side, copysign(1 / length, face.normal.z)), slack);
    current = next;
    next = next == spare ? otherSpare : spare;
  }
  return current;
}

/** The nearest vertex that is in line with a point, seen along the normal; or -1. */
function cornerAt(feature: Feature, at: Vec3, slack: f64): i32 {
  let vertex = -1;
  let nearest = Infinity;
  for (let i = 0; i < feature.count; i++) {
    const corner = feature.corners.at(i);
    if (abs(corner.x - at.x) + abs(corner.y - at.y) > slack || abs(corner.z - at.z) > nearest)
      continue;
    nearest = abs(corner.z - at.z);
    vertex = corner.vertex;
  }
  return vertex;
}

/** The id of the side that passes through a point, seen along the normal; or FACE_ID. */
function sideAt(feature: Feature, piece: Convex, at: Vec3, slack: f64): u32 {
  for (let i = feature.count > 2 ? 0 : 1; i < feature.count; i++) {
    const from = feature.corners.at(i == 0 ? feature.count - 1 : i - 1);
    const to = feature.corners.at(i);
    const area = (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
    if (abs(area) > slack * (abs(to.x - from.x) + abs(to.y - from.y))) continue;
    return edgeId(vertexId(piece, from.vertex), vertexId(piece, to.vertex));
  }
  return FACE_ID;
}

/** The supporting features of two pieces, which follow it, in the frame that it extends. */
@unmanaged
export class FeaturePair extends Affine {
  /** The cosine between each piece's face and the normal; 0 without a face. */
  facingA: f64;
  facingB: f64;
  private partA: i32;
  private partB: i32;
  private isPlaneA: bool;
  private isPlaneB: bool;
  private padding: i32;

  get isRound(): bool {
    return (this.featureA.isRound | this.featureB.isRound) != 0;
  }

  private get featureA(): Feature {
    return structAt<Feature, FeaturePair>(this, offsetof<FeaturePair>());
  }

  private get featureB(): Feature {
    return structAt<Feature, Feature>(this.featureA, FEATURE_BYTES);
  }

  /** At most one piece may be a half-space, and the normal is then its own. */
  find(a: Convex, b: Convex, normal: Vec3): void {
    this.column(2).copy(normal);
    this.column(1).cross(normal, this.column(0).perpendicularTo(normal));
    this.translation.copy(a.reach < b.reach ? a.anchor : b.anchor);
    this.partA = a.part;
    this.partB = b.part;
    this.facingA = this.outline(this.featureA, a, b, 1);
    this.facingB = this.outline(this.featureB, b, a, -1);
    this.isPlaneA = a.isHalfSpace;
    this.isPlaneB = b.isHalfSpace;
  }

  /** Fills `manifold`. `slack` is a length of rounding. */
  clip(manifold: ContactList, slack: f64): void {
    manifold.count = 0;
    if (this.isPlaneA || this.isPlaneB) this.clipToFace(manifold, this.isPlaneA, slack);
    else if (max(this.facingA, this.facingB) > LEAST_FACING_COSINE)
      this.clipToFace(manifold, this.facingA >= this.facingB, slack);
    else if (this.featureA.count == 2 && this.featureB.count == 2) this.clipEdges(manifold, slack);
  }

  /** Sets the id and curves of a contact of the pieces last found. What is within `slack` of a feature is on it. */
  identify(contact: Contact, a: Convex, b: Convex, slack: f64): void {
    contact.curves = (a.isCurved ? CURVED_A : 0) | (b.isCurved ? CURVED_B : 0);
    const at = this.pullBack(point, point.subtract(contact, this.translation));
    const ofA = this.isPlaneA ? -1 : cornerAt(this.featureA, at, slack);
    const ofB = this.isPlaneB || ofA >= 0 ? -1 : cornerAt(this.featureB, at, slack);
    if (ofA >= 0) contact.id = mixIds(vertexId(a, ofA), FACE_ID);
    else if (ofB >= 0) contact.id = mixIds(FACE_ID, vertexId(b, ofB));
    else
      contact.id = mixIds(sideAt(this.featureA, a, at, slack), sideAt(this.featureB, b, at, slack));
  }

  /** `way` is 1 for A and -1 for B. */
  private outline(out: Feature, piece: Convex, other: Convex, way: f64): f64 {
    if (piece.isHalfSpace) {
      out.count = out.isRound = 0;
      out.append().set(0, 0, offset.subtract(piece.anchor, this.translation).dot(this.column(2)));
      out.normal.set(0, 0, 1);
      return 1;
    }
    if (other.isHalfSpace && piece.core == Core.Triangle) outlineWholeTriangle(out, piece);
    else outlineFeature(out, piece, toward.scale(this.column(2), way));
    offset.subtract(piece.anchor, this.translation);
    for (let i = 0; i < out.count; i++) {
      const corner = out.corners.at(i);
      this.pullBack(corner, corner.add(corner, offset));
      corner.z += way * piece.rounding;
    }
    return findPlane(out) ? abs(out.normal.z) : 0;
  }

  private addContact(manifold: ContactList, at: Vec3, heightA: f64, heightB: f64): void {
    const contact = manifold.append();
    this.mapPoint(contact, point.set(at.x, at.y, (heightA + heightB) / 2));
    contact.normal.copy(this.column(2));
    contact.depth = heightA - heightB;
    contact.partA = this.partA;
    contact.partB = this.partB;
  }

  private clipToFace(manifold: ContactList, faceIsA: bool, slack: f64): void {
    const face = faceIsA ? this.featureA : this.featureB;
    const plane = face.normal;
    let subject = faceIsA ? this.featureB : this.featureA;
    if (!this.isPlaneA && !this.isPlaneB) subject = cutToFace(subject, face, slack);
    const origin = face.corners.at(0);
    for (let i = 0; i < subject.count; i++) {
      const at = subject.corners.at(i);
      const height =
        origin.z - ((at.x - origin.x) * plane.x + (at.y - origin.y) * plane.y) / plane.z;
      this.addContact(manifold, at, faceIsA ? height : at.z, faceIsA ? at.z : height);
    }
  }

  /** Two edges that lie along each other meet at the ends of their common stretch. */
  private clipEdges(manifold: ContactList, slack: f64): void {
    const start = this.featureA.corners.at(0);
    const end = this.featureA.corners.at(1);
    const length = side.set(end.x - start.x, end.y - start.y, 0).length();
    offset.subtract(this.featureB.corners.at(1), this.featureB.corners.at(0)).z = 0;
    if (length <= slack + SMALLEST_LENGTH) return;
    side.scale(side, 1 / length);
    if (abs(side.x * offset.y - side.y * offset.x) > ALIGNED_EDGES_SINE * offset.length()) return;
    cut(spare, this.featureB, start, side, slack);
    cut(otherSpare, spare, end, toward.scale(side, -1), slack);
    for (let i = 0; i < otherSpare.count; i++) {
      const at = otherSpare.corners.at(i);
      const along = offset.subtract(at, start).dot(side);
      if (abs(side.x * offset.y - side.y * offset.x) > ALIGNED_EDGES_SINE * length) continue;
      this.addContact(manifold, at, start.z + ((end.z - start.z) * along) / length, at.z);
    }
  }
}
