// Every shape but a compound is made of convex pieces: a mesh of its triangles, any other of itself.
import { Static } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { forEachTriangleNear } from './near-mesh-convex';
import { forEachTrianglePairNear } from './near-mesh-mesh';
import { PieceVisitor } from './piece-visitor';

const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();

/**
 * Visits every pair of pieces within the cutoff, and some beyond it, nearest first. Meshes must
 * have their OBB trees readied. The visitor must not start another such search.
 */
export function forEachPiecePair(a: PosedShape, b: PosedShape, visit: PieceVisitor): void {
  if (a.isMesh && b.isMesh) forEachTrianglePairNear(a, b, visit);
  else if (a.isMesh) forEachTriangleNear(a, true, convexB.setShape(b), visit);
  else if (b.isMesh) forEachTriangleNear(b, false, convexA.setShape(a), visit);
  else visit(convexA.setShape(a), convexB.setShape(b));
}
