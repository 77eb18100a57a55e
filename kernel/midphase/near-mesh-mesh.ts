// The pairs of triangles of two meshes that may be within the cutoff, nearest first.
import { Leaf } from '../bvh/leaf';
import { ObbNode } from '../bvh/nodes/obb-node';
import { ObbPair } from '../bvh/nodes/obb-pair';
import { PosedMesh } from '../bvh/posed-mesh';
import { PosedPair } from '../bvh/posed-pair';
import { RelativeFrame } from '../bvh/relative-frame';
import { PairTraversal } from '../bvh/traversal';
import { Branch, Node } from '../bvh/tree';
import { DISTANCE_ROUNDING } from '../math/bounds';
import { add4, mul4, splat } from '../math/simd';
import { addressOf, Static, Values } from '../memory/pointers';
import { Convex } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { branchBound, PieceVisitor, trianglePiece } from './bounds';
import { cutoff } from './cutoff';
import { boundLeafPairs } from './leaf-gaps';
import { TIE_BREAK, TreeDistances } from './tree-distances';

const posedPair = Static.of<PosedPair>();
const posedA = Static.of<PosedMesh>();
const posedB = Static.of<PosedMesh>();
const bIntoA = Static.of<RelativeFrame>();
const aIntoB = Static.of<RelativeFrame>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const leafGaps = changetype<Values<f32>>(memory.data(64, 16));
const obbPair = ObbPair.reserve();
const distances = Static.of<TreeDistances>();
const traversal = PairTraversal.reserve();

@unmanaged
class MeshTest {
  sizeRatio: f32;
  /** Whether both trees measure distance as the world does, up to scale. */
  isMetric: bool;

  @inline
  lowerBounds(node: Node, isOfA: bool, other: Branch, limit: f32): v128 {
    if (!this.isMetric) {
      branchBound(convexB, isOfA ? posedB : posedA, other);
      return distances.measure(splat(0), isOfA ? posedA : posedB, node, node.occupied, convexB);
    }
    changetype<ObbNode>(node).pairWith(obbPair, other, select(bIntoA, aIntoB, isOfA));
    const unit = isOfA ? <f32>1 : this.sizeRatio;
    return mul4(obbPair.gaps(limit / unit), splat(unit));
  }

  sortKeys(bounds: v128): v128 {
    return this.isMetric ? add4(bounds, mul4(obbPair.offset.lengths, splat(TIE_BREAK))) : bounds;
  }
}

const test = Static.of<MeshTest>();

function allPairs(a: Leaf, b: Leaf): i32 {
  memory.fill(addressOf(leafGaps), 0, 64);
  return a.pairsWith(b);
}

function nearestPair(pairs: i32): i32 {
  let best = ctz(pairs);
  for (let rest = pairs; rest != 0; rest &= rest - 1) {
    best = select(ctz(rest), best, leafGaps.get(ctz(rest)) < leafGaps.get(best));
  }
  return best;
}

export function forEachTrianglePairNear(a: PosedShape, b: PosedShape, visit: PieceVisitor): void {
  posedPair.place(posedA, a.mesh, a, posedB, b.mesh, b);
  const reach = (posedPair.summedRadii + cutoff.distance) * (1 + DISTANCE_ROUNDING);
  if (!posedPair.areCentresWithin(reach)) return;
  posedPair.connect(bIntoA, aIntoB);
  distances.set(posedA, posedB.centre, posedB.radius);
  test.isMetric = bIntoA.keepsAngles && aIntoB.keepsAngles && !distances.isFar;
  test.sizeRatio = <f32>((posedB.stretch * b.mesh.unit) / distances.unit);

  traversal.start(posedA.tree.root, posedB.tree.root, distances.limit);
  while (traversal.nearestLeaves(test, distances.limit)) {
    const leafA = traversal.a;
    const leafB = traversal.b;
    let pairs = test.isMetric
      ? boundLeafPairs(leafGaps, leafA, leafB, bIntoA, distances.limit)
      : allPairs(leafA, leafB);
    while (pairs != 0) {
      const pair = nearestPair(pairs);
      if (cutoff.isStopped || leafGaps.get(pair) > distances.limit) break;
      pairs ^= 1 << pair;
      trianglePiece(convexA, a, leafA.triangles.get(pair >> 2));
      visit(convexA, trianglePiece(convexB, b, leafB.triangles.get(pair & 3)));
    }
  }
}
