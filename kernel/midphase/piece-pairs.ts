// Every shape but a compound is made of convex pieces: a mesh of its triangles, any other of itself.
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { Pairing, pairingOf, PosedShape } from '../shapes/posed-shape';
import { PieceVisitor } from './bounds';
import { forEachTriangleNear } from './near-mesh-convex';
import { forEachTrianglePairNear } from './near-mesh-mesh';

const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();

/**
 * Visits every pair of pieces within the cutoff, and some beyond it, nearest first. Meshes must
 * have their OBB trees readied. The visitor must not start another such search.
 */
export function forEachPiecePair(a: PosedShape, b: PosedShape, visit: PieceVisitor): void {
  switch (pairingOf(a, b)) {
    case Pairing.Convex:
      return visit(convexA.setShape(a), convexB.setShape(b));
    case Pairing.MeshAndConvex:
      if (b.isConvex) return forEachTriangleNear(a, true, convexB.setShape(b), visit);
      return forEachTriangleNear(b, false, convexA.setShape(a), visit);
    case Pairing.Meshes:
      return forEachTrianglePairNear(a, b, visit);
  }
}
