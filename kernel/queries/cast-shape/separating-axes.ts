// Planes that may lie between two convex sets.
import { next3, SMALLEST_LENGTH, Vec3 } from '../../math/vec3';
import { Static, structAt, Structs } from '../../memory/pointers';
import { Convex, Core } from '../../shapes/convex';
import { isTriangle } from './extrusion';

const opposite = Static.of<Vec3>();
const offset = Static.of<Vec3>();

const edges = changetype<Structs<Vec3>>(memory.data(8 * <i32>offsetof<Vec3>(), 16));

/** How far a set goes past its anchor along a unit direction, which must be a half-space's normal. */
export function extentOf(convex: Convex, direction: Vec3): f64 {
  return convex.isHalfSpace ? 0 : convex.extentAlong(direction);
}

/** The gap along a unit direction from A to B. */
export function gapAlong(a: Convex, b: Convex, direction: Vec3): f64 {
  const between = offset.subtract(b.anchor, a.anchor).dot(direction);
  return between - extentOf(a, direction) - extentOf(b, opposite.scale(direction, -1));
}

/** Unit normals, each with its opposite, that follow this header. */
@unmanaged
export class AxisList {
  count: i32;
  private padding: u32;

  /** Four edges across four give 32. */
  @inline
  static reserve(): AxisList {
    return changetype<AxisList>(
      memory.data(<i32>(offsetof<AxisList>() + 32 * offsetof<Vec3>()), 8),
    );
  }

  at(index: i32): Vec3 {
    return structAt<Structs<Vec3>, AxisList>(this, offsetof<AxisList>()).at(index);
  }

  /** Lists the normals that are known without a search, and so exactly. */
  ofFaces(a: Convex, b: Convex): AxisList {
    this.count = 0;
    for (let i = 0; i < 2 && !a.isHalfSpace && !b.isHalfSpace; i++) {
      const piece = i == 0 ? a : b;
      if (isTriangle(piece)) this.addFace(piece, 2);
      else if (piece.core == Core.Cylinder || piece.core == Core.Cone) this.addFace(piece, 1);
      else if (piece.core == Core.Box)
        for (let axis = 0; axis < 3; axis++) this.addFace(piece, axis);
    }
    return this;
  }

  /** Lists the normals across an edge of each set. */
  ofEdges(a: Convex, b: Convex): AxisList {
    const countA = listEdges(a, edges);
    const end = countA + listEdges(b, edges.from(countA));
    this.count = 0;
    for (let i = 0; i < countA; i++) {
      for (let j = countA; j < end; j++) this.addPlane(edges.at(i), edges.at(j));
    }
    return this;
  }

  private addFace(piece: Convex, axis: i32): void {
    this.addPlane(piece.column(next3(axis)), piece.column(next3(next3(axis))));
  }

  private addPlane(u: Vec3, v: Vec3): void {
    const normal = this.at(this.count).cross(u, v);
    if (normal.length() <= SMALLEST_LENGTH) return;
    this.at(this.count + 1).scale(normal.normalise(normal), -1);
    this.count += 2;
  }
}

/** A triangle's normal counts as an edge, to part it from others in its own plane. */
function listEdges(piece: Convex, out: Structs<Vec3>): i32 {
  out.at(0).copy(piece.column(1));
  if (piece.core == Core.Segment || piece.core == Core.Cylinder) return 1;
  if (piece.core != Core.Box && !isTriangle(piece)) return 0;
  out.at(1).copy(piece.column(0));
  if (piece.core == Core.Box) {
    out.at(2).copy(piece.column(2));
    return 3;
  }
  out.at(2).subtract(out.at(0), out.at(1));
  out.at(3).normalise(out.at(3).cross(out.at(0), out.at(1)));
  return 4;
}
