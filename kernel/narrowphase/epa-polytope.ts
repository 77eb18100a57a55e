// A convex polytope inside the Minkowski difference that grows one point at a time. Exact signs decide which faces a
// point sees, so it stays convex and closed whatever the rounding.
import { side } from '../predicates/orientation';
import { lesser, next3, Vec3 } from '../math/vec3';
import { Static, structAt, Structs, Values } from '../memory/pointers';
import { findPlainNormal, findUnitNormal, MinkowskiPoint } from './simplex';
import { SLIVER_SQUARED_SINE } from '../math/tolerances';

/** The vertices that there is room for, unless the runtime lends more. */
const OWN_CAPACITY = 8192;

/** Removed faces keep their place. A point adds five or six faces on average. */
const FACES_PER_VERTEX = 8;

/** Of a height above a face that is no sliver, by the pair's size: no two points are twice that apart. */
const HEIGHT_ROUNDING: f64 = 512 * f64.EPSILON;

/** Nearer a face than this, a point needs an exact sign. */
let doubt: f64 = 0;

/** Its own coordinates are its outward unit normal. */
@unmanaged
export class Face extends Vec3 {
  /** Of its plane from the origin; negative when the origin is in front. */
  distance: f64;
  private corner0: i32;
  private corner1: i32;
  private corner2: i32;
  private neighbour0: Face;
  private neighbour1: Face;
  private neighbour2: Face;
  isRemoved: bool;
  isSliver: bool;
  private padding: i32;

  /** Counter-clockwise from outside. */
  get corners(): Values<i32> {
    return structAt<Values<i32>, Face>(this, offsetof<Face>('corner0'));
  }

  /** Across the edge that starts at each corner. */
  get neighbours(): Values<Face> {
    return structAt<Values<Face>, Face>(this, offsetof<Face>('neighbour0'));
  }

  corner(index: i32): MinkowskiPoint {
    return vertices.at(this.corners.get(index));
  }

  sees(point: Vec3): bool {
    const height = this.dot(point) - this.distance;
    if (!this.isSliver && abs(height) > doubt) return height > 0;
    return side(this.corner(0), this.corner(1), this.corner(2), point) > 0;
  }

  edgeFrom(vertex: i32): i32 {
    return this.corner0 == vertex ? 0 : this.corner1 == vertex ? 1 : 2;
  }
}

/** A vertex and its faces, each with a place in `queue`, then two in `seen` and one in `faceFrom`. */
const BYTES_PER_VERTEX = <i32>(
  (offsetof<MinkowskiPoint>() + FACES_PER_VERTEX * (offsetof<Face>() + 4) + 3 * 4)
);
const ownRoom = memory.data(OWN_CAPACITY * BYTES_PER_VERTEX, 16);

let capacity = 0;
let vertices = changetype<Structs<MinkowskiPoint>>(0);
let faces = changetype<Structs<Face>>(0);
/** A binary heap by distance, from index 1. */
let queue = changetype<Values<Face>>(0);
let seen = changetype<Values<Face>>(0);
/** For each vertex of the horizon, the new face whose horizon edge starts there. */
let faceFrom = changetype<Values<Face>>(0);

/** Moves the polytope into a block of the runtime's, or back into its own room for address 0. */
export function setPolytopeRoom(address: usize, bytes: i32): void {
  capacity = address == 0 ? OWN_CAPACITY : bytes / BYTES_PER_VERTEX;
  vertices = changetype<Structs<MinkowskiPoint>>(address == 0 ? ownRoom : address);
  faces = changetype<Structs<Face>>(vertices.at(capacity));
  queue = changetype<Values<Face>>(faces.at(FACES_PER_VERTEX * capacity));
  seen = queue.from(FACES_PER_VERTEX * capacity);
  faceFrom = seen.from(2 * capacity);
}

setPolytopeRoom(0, 0);

const inward = Static.of<Vec3>();

@unmanaged
export class Polytope {
  vertexCount: i32;
  lastTaken: Face;
  /** New faces further than this will never be wanted, and are not queued. */
  limit: f64;
  private faceCount: i32;
  private queued: i32;

  get hasRoom(): bool {
    const mostFaces = FACES_PER_VERTEX * capacity;
    return capacity > this.vertexCount && mostFaces > this.faceCount + this.vertexCount;
  }

  vertex(index: i32): MinkowskiPoint {
    return vertices.at(index);
  }

  /** From vertices 0 to 3, of which the last must be in front of the first three. */
  start(size: f64): void {
    doubt = HEIGHT_ROUNDING * size;
    this.faceCount = this.queued = 0;
    this.vertexCount = 3;
    this.limit = Infinity;
    const base = this.addFace(0, 2, 1);
    this.lastTaken = base;
    for (let edge = 0; edge < 3; edge++)
      this.addFaceBeyond(base, base.corners.get(next3(edge)), base.corners.get(edge));
    this.closeCone(1);
  }

  /** Whether `takeNearest` has a face to give. */
  hasFaces(): bool {
    while (this.queued > 0 && queue.get(1).isRemoved) this.takeNearest();
    return this.queued > 0;
  }

  takeNearest(): Face {
    this.lastTaken = queue.get(1);
    const last = queue.get(this.queued--);
    let at = 1;
    for (let child = 2; child <= this.queued; child = 2 * at) {
      const hasSibling = this.queued > child;
      if (hasSibling) child += i32(queue.get(child).distance > queue.get(child + 1).distance);
      if (last.distance <= queue.get(child).distance) break;
      queue.set(at, queue.get(child));
      at = child;
    }
    queue.set(at, last);
    return this.lastTaken;
  }

  /** The face that a point on or near the surface is on: coplanar faces tie for the nearest. */
  faceHolding(point: Vec3): Face {
    let best = faces.at(0);
    let bestScore = -Infinity;
    for (let i = this.faceCount - 1; i >= 0; i--) {
      const face = faces.at(i);
      if (face.isRemoved || face.taxicab() == 0) continue;
      let score = -abs(face.dot(point) - face.distance);
      for (let edge = 0; edge < 3 && score > bestScore; edge++) {
        const from = face.corner(edge);
        inward.normalise(inward.cross(face, inward.subtract(face.corner(next3(edge)), from)));
        score = lesser(score, inward.dot(point) - inward.dot(from));
      }
      if (score <= bestScore) continue;
      best = face;
      bestScore = score;
    }
    return best;
  }

  /** Takes in the point at `vertexCount`, which `face` must see. */
  grow(face: Face): void {
    const point = vertices.at(this.vertexCount);
    const firstNew = this.faceCount;
    face.isRemoved = true;
    seen.set(0, face);
    for (let waiting = 1; waiting > 0;) {
      const removed = seen.get(--waiting);
      for (let edge = 0; edge < 3; edge++) {
        const neighbour = removed.neighbours.get(edge);
        if (neighbour.isRemoved) continue;
        if (neighbour.sees(point)) {
          neighbour.isRemoved = true;
          seen.set(waiting++, neighbour);
        } else {
          this.addFaceBeyond(
            neighbour,
            removed.corners.get(edge),
            removed.corners.get(next3(edge)),
          );
        }
      }
    }
    this.closeCone(firstNew);
  }

  /** Joins an edge of the horizon to the new point. `kept` has the same edge, reversed. */
  private addFaceBeyond(kept: Face, from: i32, to: i32): void {
    const face = this.addFace(from, to, this.vertexCount);
    face.neighbours.set(0, kept);
    kept.neighbours.set(kept.edgeFrom(to), face);
    faceFrom.set(from, face);
  }

  private closeCone(firstNew: i32): void {
    for (let i = firstNew; i < this.faceCount; i++) {
      const face = faces.at(i);
      const next = faceFrom.get(face.corners.get(1));
      face.neighbours.set(1, next);
      next.neighbours.set(2, face);
    }
    this.vertexCount++;
  }

  private addFace(a: i32, b: i32, c: i32): Face {
    const face = faces.at(this.faceCount++);
    face.corners.set(0, a);
    face.corners.set(1, b);
    face.corners.set(2, c);
    face.isRemoved = false;
    face.isSliver = !findPlainNormal(
      face,
      face.corner(0),
      face.corner(1),
      face.corner(2),
      SLIVER_SQUARED_SINE,
    );
    // A face too thin to have a normal bounds nothing that its neighbours do not.
    if (face.isSliver && !findUnitNormal(face, face.corner(0), face.corner(1), face.corner(2)))
      return face;
    face.distance = face.dot(vertices.at(a));
    if (face.distance > this.limit) return face;
    let at = ++this.queued;
    for (; at > 1 && queue.get(at >> 1).distance > face.distance; at >>= 1) {
      queue.set(at, queue.get(at >> 1));
    }
    queue.set(at, face);
    return face;
  }
}
