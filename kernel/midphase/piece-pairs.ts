// Every shape but a compound is made of convex pieces: a mesh of its triangles, any other of itself.
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { forEachTriangleNear } from './near-mesh-convex';
import { forEachTrianglePairNear } from './near-mesh-mesh';
import { PieceVisitor } from './piece-visitor';
import { ShapeKind } from '../shapes/shape';

const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();

/** The pieces of one shape, each with a convex piece of the other. */
function forEachPieceNear(posed: PosedShape, isA: bool, other: Convex, visit: PieceVisitor): void {
  switch (posed.shape.kind) {
    case ShapeKind.Mesh:
      return forEachTriangleNear(posed, isA, other, visit);
    case ShapeKind.Primitive:
    case ShapeKind.Hull:
      return visit(convexA.setShape(posed), other);
    case ShapeKind.Compound:
      unreachable();
  }
}

/**
 * Visits every pair of pieces within the cutoff, and some beyond it, nearest first. Meshes must
 * have their OBB trees readied. The visitor must not start another such search.
 */
export function forEachPiecePair(a: PosedShape, b: PosedShape, visit: PieceVisitor): void {
  if (b.isConvex) forEachPieceNear(a, true, convexB.setShape(b), visit);
  else if (a.isConvex) forEachPieceNear(b, false, convexA.setShape(a), visit);
  else if (a.isMesh && b.isMesh) forEachTrianglePairNear(a, b, visit);
  else unreachable();
}
