// The pieces near a contact. Each is posed once however many pairs it is in, and triangles that
// share a vertex are linked, which exposes most ghost normals without a search of the shape.
import { Convex, Core } from '../../shapes/convex';
import { add4, div4, lanesWhere, splat, Vec3x4 } from '../../math/simd';
import { next3, Vec3 } from '../../math/vec3';
import { addressOf, structAt, Values } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { findFaceNormal } from '../../narrowphase/feature';
import { scene } from './scene';

const MOST_PIECES = 1024;
const TABLE_BITS = 12;
const NO_CORNER = -1;

/** An edge with less slope is level: twice the angle by which a normal may be snapped. */
const LEVEL: f32 = 4e-3;

/** An edge this short for its triangle is taken as level, since rounding may have aimed it. */
const SHORTEST_EDGE: f64 = 1e-3;

/** Float32 rows are in units of the scene's size, with corners 0, 1, 2, 0 in their lanes. */
@unmanaged
export class Piece extends Convex {
  private faceX: f64;
  private faceY: f64;
  private faceZ: f64;
  /** For a piece that is not a triangle, the cosine between `face` and its own face that way. */
  facing: f64;
  hasFace: bool;
  /** Twice the index of its triangle, plus 1 on B. */
  key: i32;
  /** For each corner, the key of its vertex; then, the next corner at that vertex. */
  private vertexRow: v128;
  private linkRow: v128;

  /** A triangle's unit normal, if it `hasFace`. For another piece, the direction last asked about. */
  get face(): Vec3 {
    return structAt<Vec3, Piece>(this, offsetof<Piece>('faceX'));
  }

  get vertices(): Values<i32> {
    return structAt<Values<i32>, Piece>(this, offsetof<Piece>('vertexRow'));
  }

  get links(): Values<i32> {
    return structAt<Values<i32>, Piece>(this, offsetof<Piece>('linkRow'));
  }

  /** From the anchor. */
  get corners(): Vec3x4 {
    return structAt<Vec3x4, Piece>(this, offsetof<Piece>());
  }

  /** From each corner to the next. */
  get edges(): Vec3x4 {
    return structAt<Vec3x4, Piece>(this, offsetof<Piece>() + offsetof<Vec3x4>());
  }

  /** The same, at unit length. */
  get headings(): Vec3x4 {
    return structAt<Vec3x4, Piece>(this, offsetof<Piece>() + 2 * offsetof<Vec3x4>());
  }

  /** Bits 0 to 2 for the edges that rise along a unit direction, and 4 to 6 for those that fall. */
  slopes(direction: Vec3, least: f32): i32 {
    const slopes = this.headings.dot(
      splat(<f32>direction.x),
      splat(<f32>direction.y),
      splat(<f32>direction.z),
    );
    const rising = lanesWhere(f32x4.gt(slopes, splat(least)));
    return (rising | (lanesWhere(f32x4.lt(slopes, splat(-least))) << 4)) & 0x77;
  }

  fillRows(): void {
    const perSize = 1 / scene.size;
    for (let axis = 0; axis < 3; axis++) {
      const b = this.column(0).get(axis) * perSize;
      const c = this.column(1).get(axis) * perSize;
      this.corners.setRow(axis, f32x4(0, <f32>b, <f32>c, 0));
      this.edges.setRow(axis, f32x4(<f32>b, <f32>(c - b), <f32>-c, <f32>b));
    }
    const lengths = this.edges.lengths;
    const isShort = f32x4.le(lengths, splat(<f32>(SHORTEST_EDGE * this.reach * perSize)));
    const divisors = add4(lengths, v128.and(isShort, splat(Infinity)));
    for (let axis = 0; axis < 3; axis++) {
      this.headings.setRow(axis, div4(this.edges.row(axis), divisors));
    }
  }
}

const PIECE_BYTES = <i32>(offsetof<Piece>() + 3 * offsetof<Vec3x4>());
const storage = memory.data(MOST_PIECES * PIECE_BYTES, 16);

// Neither table is ever cleared: an entry counts only if what it names has the key looked for.
const piecesByKey = changetype<Values<u16>>(memory.data(2 << TABLE_BITS, 16));
/** A corner is four times its piece's index, plus 0 to 2. */
const cornersByVertex = changetype<Values<u16>>(memory.data(2 << TABLE_BITS, 16));

let count = 0;
/** Keys are of one pair of children, whose pieces start here. */
let first = 0;

function pieceAt(index: i32): Piece {
  return changetype<Piece>(storage + <usize>(index * PIECE_BYTES));
}

function slotOf(key: i32): i32 {
  return (key * 0x61c88647) >>> (32 - TABLE_BITS);
}

export function clearPieces(): void {
  count = first = 0;
}

export function startChildPair(): void {
  first = count;
}

export function hasRoomForPair(): bool {
  return count + 2 <= MOST_PIECES;
}

function lastCornerAt(vertex: i32): i32 {
  const corner = <i32>cornersByVertex.get(slotOf(vertex));
  const isLive = corner >> 2 >= first && corner >> 2 < count;
  return isLive && pieceAt(corner >> 2).vertices.get(corner & 3) == vertex ? corner : NO_CORNER;
}

/** Call it once the piece is counted. */
function linkCorners(piece: Piece, owner: PosedShape, side: i32): void {
  for (let corner = 0; corner < 3; corner++) {
    const vertex = 2 * owner.mesh.corners.get(3 * piece.triangle + corner) + side;
    piece.links.set(corner, lastCornerAt(vertex));
    piece.vertices.set(corner, vertex);
    cornersByVertex.set(slotOf(vertex), <u16>(4 * (count - 1) + corner));
  }
}

/** The lasting copy of a piece of `owner`, which is on A (`side` 0) or on B (1). */
export function keepPiece(convex: Convex, owner: PosedShape, side: i32): Piece {
  const key = (convex.core == Core.Triangle ? 2 * convex.triangle : 0) + side;
  const known = <i32>piecesByKey.get(slotOf(key));
  if (known >= first && known < count && pieceAt(known).key == key) return pieceAt(known);
  piecesByKey.set(slotOf(key), <u16>count);
  const piece = pieceAt(count++);
  piece.assign(convex);
  piece.key = key;
  piece.hasFace = findFaceNormal(piece.face.set(0, 0, 0), piece);
  v128.store(addressOf(piece.vertices), i32x4.splat(-1));
  if (convex.core == Core.Triangle) {
    piece.fillRows();
    linkCorners(piece, owner, side);
  }
  return piece;
}

function risesFrom(slopes: i32, corner: i32): i32 {
  return ((slopes >> corner) | (slopes >> (4 + next3(next3(corner))))) & 1;
}

function peaksAt(slopes: i32, corner: i32): i32 {
  return (slopes >> (4 + corner)) & (slopes >> next3(next3(corner))) & 1;
}

/** Whether a neighbour rises from a vertex, or from its edge to `other` if that is not negative. */
function neighbourRises(vertex: i32, other: i32, outward: Vec3): bool {
  for (let at = lastCornerAt(vertex); at != NO_CORNER; at = pieceAt(at >> 2).links.get(at & 3)) {
    const neighbour = pieceAt(at >> 2);
    const corner = at & 3;
    if (other < 0) {
      if (risesFrom(neighbour.slopes(outward, 2 * LEVEL), corner)) return true;
      continue;
    }
    const follows = neighbour.vertices.get(next3(corner)) == other;
    if (!follows && neighbour.vertices.get(next3(next3(corner))) != other) continue;
    const apex = follows ? next3(next3(corner)) : next3(corner);
    if (peaksAt(neighbour.slopes(outward, 2 * LEVEL), apex)) return true;
  }
  return false;
}

/**
 * Whether the surface clearly goes on rising past a triangle's highest corner or edge, so that
 * `outward` is not a normal there. False proves nothing. Only for the latest pair of children.
 */
export function isOvershadowed(piece: Piece, outward: Vec3): bool {
  if (piece.core != Core.Triangle) return false;
  const slopes = piece.slopes(outward, LEVEL);
  for (let corner = 0; corner < 3; corner++) {
    const vertex = piece.vertices.get(corner);
    if (peaksAt(slopes, corner)) return neighbourRises(vertex, -1, outward);
    const next = next3(corner);
    if (slopes == ((0x10 << next) | (1 << next3(next)))) {
      return neighbourRises(vertex, piece.vertices.get(next), outward);
    }
  }
  return false;
}
