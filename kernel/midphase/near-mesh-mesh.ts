// The pairs of triangles of two meshes that may be within the horizon, nearest first.
import { RelativeFrame } from '../bvh/relative-frame';
import { Convex } from '../shapes/convex';
import { leastGap } from '../narrowphase/separation';
import { add4, mul4, splat } from '../math/simd';
import { addressOf, Static, Values } from '../memory/pointers';
import { PosedMesh } from '../bvh/posed-mesh';
import { PosedShape } from '../shapes/posed-shape';
import { Leaf } from '../bvh/leaf';
import { Branch } from '../bvh/tree';
import { boxPair } from '../bvh/nodes/box-pair';
import { ObbNode } from '../bvh/nodes/obb-node';
import { branchBound, trianglePiece } from './bounds';
import { branchQueue } from '../bvh/branch-queue';
import { gauge, TIE_BREAK } from './gauge';
import { horizon } from './horizon';
import { boundLeafPairs, leafGaps } from './leaf-gaps';
import { PieceVisitor } from './piece-visitor';

const posedA = Static.of<PosedMesh>();
const posedB = Static.of<PosedMesh>();
const bIntoA = Static.of<RelativeFrame>();
const aIntoB = Static.of<RelativeFrame>();
const convexA = Static.of<Convex>();
const convexB = Static.of<Convex>();
const gaps = changetype<Values<f32>>(memory.data(16, 16));

/** The length of B's tree unit, in A's. */
let unitRatio: f32 = 0;
/** Whether both trees measure distance as the world does, up to scale. */
let isMetric: bool = false;

/** When lengths in a tree say little, so each box is measured in the world. */
function gapsInWorld(node: ObbNode, opensA: bool, other: Branch): v128 {
  branchBound(convexB, opensA ? posedB : posedA, other);
  for (let lanes = node.occupied; lanes != 0; lanes &= lanes - 1) {
    branchBound(convexA, opensA ? posedA : posedB, node.branch(ctz(lanes)));
    gaps.set(ctz(lanes), gauge.read(leastGap(convexA, convexB, horizon.limit)));
  }
  return v128.load(addressOf(gaps));
}

function openLarger(a: Branch, b: Branch): void {
  const opensA = b.isLeaf || (!a.isLeaf && a.size > b.size * unitRatio);
  const node = select(a, b, opensA).child<ObbNode>();
  const other = select(b, a, opensA);
  if (!isMetric) {
    const bounds = gapsInWorld(node, opensA, other);
    return branchQueue.add(node, opensA, other, bounds, bounds, gauge.limit);
  }
  const bounds = mul4(
    node.gapsTo(other, select(bIntoA, aIntoB, opensA)),
    splat(opensA ? 1 : unitRatio),
  );
  const keys = add4(bounds, mul4(boxPair.offset.lengths, splat(TIE_BREAK)));
  branchQueue.add(node, opensA, other, bounds, keys, gauge.limit);
}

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
  posedA.place(a.mesh, a).invert();
  posedB.place(b.mesh, b).invert();
  bIntoA.connect(posedB, posedA);
  aIntoB.connect(posedA, posedB);
  gauge.calibrate(posedA, posedB.centre, posedB.radius);
  isMetric = bIntoA.keepsAngles && aIntoB.keepsAngles && !gauge.isFar;
  unitRatio = <f32>((posedB.stretch * b.mesh.unit) / gauge.unit);

  branchQueue.start(posedA.tree.root, posedB.tree.root);
  while (branchQueue.takeWithin(gauge.limit)) {
    if (!branchQueue.a.isLeaf || !branchQueue.b.isLeaf) {
      openLarger(branchQueue.a, branchQueue.b);
      continue;
    }
    const leafA = branchQueue.a.child<Leaf>();
    const leafB = branchQueue.b.child<Leaf>();
    let pairs = isMetric
      ? boundLeafPairs(leafA, leafB, bIntoA, gauge.limit)
      : allPairs(leafA, leafB);
    while (pairs != 0) {
      const pair = nearestPair(pairs);
      if (horizon.isClosed || leafGaps.get(pair) > gauge.limit) break;
      pairs ^= 1 << pair;
      trianglePiece(convexA, a, leafA.triangles.get(pair >> 2));
      visit(convexA, trianglePiece(convexB, b, leafB.triangles.get(pair & 3)));
    }
  }
}
