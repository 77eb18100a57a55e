// The parts of shapes as convex sets: bounds for pruning, and pieces.
import { ObbNode } from '../bvh/nodes/obb-node';
import { mapTriangle, PosedMesh } from '../bvh/posed-mesh';
import { Branch } from '../bvh/tree';
import { WORLD_ROUNDING } from '../math/bounds';
import { Vec3x4, xOf } from '../math/simd';
import { Triangle } from '../math/triangle';
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { ShapeKind } from '../shapes/shape';

const spare = Static.of<Vec3x4>();
const triangle = Static.of<Triangle>();
const whole = Static.of<PosedMesh>();

export function grow(convex: Convex, slack: f64): Convex {
  convex.rounding += slack;
  convex.reach += slack;
  return convex;
}

/** One box of a mesh's OBB tree, in the world. */
export function branchBound(out: Convex, posed: PosedMesh, branch: Branch): Convex {
  const box = changetype<ObbNode>(branch);
  const unit = posed.mesh.unit;
  for (let axis = 0; axis < 3; axis++) {
    const column = box.axis(axis, spare).lane(0).widen(out.column(axis));
    column.scale(posed.pose.mapVector(column, column), <f64>xOf(box.half(axis)) * unit);
  }
  posed.worldCentre(out.anchor, branch);
  return grow(out.finishBox(), posed.noise);
}

/** A convex shape itself, or a mesh's outermost box. Not for a compound. */
export function shapeBound(out: Convex, posed: PosedShape): Convex {
  switch (posed.shape.kind) {
    case ShapeKind.Mesh:
      return branchBound(out, whole.place(posed.mesh, posed), posed.mesh.tree.root);
    case ShapeKind.Primitive:
    case ShapeKind.Hull:
    case ShapeKind.Compound:
      out.setShape(posed);
  }
  if (out.isHalfSpace) return out;
  // Composing a child's pose rounds differently from composing that of the bound around it.
  return grow(out, 4 * WORLD_ROUNDING * (out.reach + out.anchor.taxicab()));
}

/** One triangle of a mesh, as a piece. */
export function trianglePiece(out: Convex, posed: PosedShape, index: i32): Convex {
  out.part = posed.partOf(index);
  out.triangle = index;
  out.corners = posed.mesh.corners.from(3 * index);
  out.child = posed.child;
  return out.setTriangle(mapTriangle(triangle, posed, posed.mesh, index));
}

/** Takes a child of A and one of B, which last only until it returns. */
export type ChildVisitor = (a: PosedShape, b: PosedShape) => void;

/** Takes a convex piece of A and one of B, which last only until it returns. */
export type PieceVisitor = (a: Convex, b: Convex) => void;
