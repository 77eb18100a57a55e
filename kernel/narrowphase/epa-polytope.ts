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

/** Up to this many faces wait in no order, since trying each is quicker than a heap's jumps. */
const MOST_UNSORTED = 32;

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

  /** 1 if it is still there and sees the point. Its only jump is rarely taken. */
  @inline
  yieldsTo(point: Vec3): i32 {
    const height = this.dot(point) - this.distance;
    const isKept = i32(!this.isRemoved);
    const isUnsure = i32(this.isSliver) | i32(abs(height) <= doubt);
    return isKept & isUnsure ? i32(this.seesExactly(point)) : isKept & i32(height > 0);
  }

  private seesExactly(point: Vec3): bool {
    return side(this.corner(0), this.corner(1), this.corner(2), point) > 0;
  }

  /** Starts a face on an edge of the horizon. `kept` has the same edge, reversed. */
  border(kept: Face, from: i32, to: i32): void {
    this.corner0 = from;
    this.corner1 = to;
    this.neighbour0 = kept;
  }

  edgeFrom(vertex: i32): i32 {
    return i32(this.corner1 == vertex) + 2 * i32(this.corner2 == vertex);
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

const unsorted = changetype<Values<Face>>(memory.data(4 * MOST_UNSORTED, 4));
const REMOVAL = changetype<Values<f64>>(memory.data<f64>([0, Infinity]));
const inward = Static.of<Vec3>();

@unmanaged
export class Polytope {
  vertexCount: i32;
  lastTaken: Face;
  /** Faces further than this will never be wanted, and need not be queued. */
  limit: f64;
  private faceCount: i32;
  private queued: i32;
  private unsortedCount: i32;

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
    this.queued = this.unsortedCount = 0;
    this.vertexCount = 3;
    this.limit = Infinity;
    const base = faces.at(0);
    base.corners.set(0, 0);
    base.corners.set(1, 2);
    base.corners.set(2, 1);
    this.finishFace(base);
    this.lastTaken = base;
    for (let edge = 0; edge < 3; edge++)
      faces.at(1 + edge).border(base, base.corners.get(next3(edge)), base.corners.get(edge));
    this.faceCount = 4;
    this.closeCone(1);
  }

  /** Moves the nearest waiting face to `lastTaken`. False if there is none. */
  takeNearest(): bool {
    while (this.queued > 0 && queue.get(1).isRemoved) this.popQueue();
    let least = this.queued > 0 ? queue.get(1).distance : Infinity;
    let nearest = -1;
    let kept = 0;
    for (let i = 0, count = this.unsortedCount; i < count; i++) {
      const face = unsorted.get(i);
      // One that is removed is infinitely far.
      const distance = face.distance + REMOVAL.get(i32(face.isRemoved));
      unsorted.set(kept, face);
      nearest = select(kept, nearest, distance < least);
      least = lesser(least, distance);
      kept += i32(distance < Infinity);
    }
    if (nearest >= 0) {
      this.lastTaken = unsorted.get(nearest);
      unsorted.set(nearest, unsorted.get(--kept));
    } else if (this.queued > 0) {
      this.lastTaken = queue.get(1);
      this.popQueue();
    }
    this.unsortedCount = kept;
    return least < Infinity;
  }

  private popQueue(): void {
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

  /** Takes in the point at `vertexCount`, if `face` sees it. */
  grow(face: Face): void {
    const point = vertices.at(this.vertexCount);
    if (face.yieldsTo(point) == 0) return;
    const firstNew = this.faceCount;
    let faceCount = firstNew;
    face.isRemoved = true;
    seen.set(0, face);
    for (let waiting = 1; waiting > 0;) {
      const removed = seen.get(--waiting);
      // Each neighbour is written to both lists, and counted in the one that it belongs to.
      for (let edge = 0; edge < 3; edge++) {
        const neighbour = removed.neighbours.get(edge);
        const yields = neighbour.yieldsTo(point);
        const isRemoved = i32(neighbour.isRemoved) | yields;
        neighbour.isRemoved = isRemoved != 0;
        seen.set(waiting, neighbour);
        waiting += yields;
        const to = removed.corners.get(next3(edge));
        faces.at(faceCount).border(neighbour, removed.corners.get(edge), to);
        faceCount += isRemoved ^ 1;
      }
    }
    this.faceCount = faceCount;
    this.closeCone(firstNew);
  }

  /** Joins the faces that were started on the horizon to the new point, and to their neighbours. */
  private closeCone(firstNew: i32): void {
    for (let i = firstNew; i < this.faceCount; i++) {
      const face = faces.at(i);
      const kept = face.neighbours.get(0);
      kept.neighbours.set(kept.edgeFrom(face.corners.get(1)), face);
      faceFrom.set(face.corners.get(0), face);
      face.corners.set(2, this.vertexCount);
      this.finishFace(face);
    }
    for (let i = firstNew; i < this.faceCount; i++) {
      const face = faces.at(i);
      const next = faceFrom.get(face.corners.get(1));
      face.neighbours.set(1, next);
      next.neighbours.set(2, face);
    }
    this.vertexCount++;
  }

  /** Finds the plane of a face that has its corners, and queues it. */
  @inline
  private finishFace(face: Face): void {
    const a = face.corner(0);
    const b = face.corner(1);
    const c = face.corner(2);
    face.isRemoved = false;
    const isPlain = inline.always(findPlainNormal(face, a, b, c, SLIVER_SQUARED_SINE));
    face.isSliver = !isPlain;
    // A face too thin to have a normal bounds nothing that its neighbours do not.
    if (!isPlain && !findUnitNormal(face, a, b, c)) return;
    face.distance = face.dot(a);
    if (this.unsortedCount == MOST_UNSORTED) this.sortIntoQueue();
    unsorted.set(this.unsortedCount, face);
    this.unsortedCount += i32(face.distance <= this.limit);
  }

  private sortIntoQueue(): void {
    while (this.unsortedCount > 0) {
      const face = unsorted.get(--this.unsortedCount);
      let at = ++this.queued;
      for (; at > 1 && queue.get(at >> 1).distance > face.distance; at >>= 1) {
        queue.set(at, queue.get(at >> 1));
      }
      queue.set(at, face);
    }
  }
}
