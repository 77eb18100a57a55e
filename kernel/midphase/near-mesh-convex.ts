// The triangles of a mesh that may be within the cutoff of a convex set, nearest first.
import { Leaf } from '../bvh/leaf';
import { ObbNode } from '../bvh/nodes/obb-node';
import { PosedMesh } from '../bvh/posed-mesh';
import { Traversal } from '../bvh/traversal';
import { Node } from '../bvh/tree';
import { LARGEST_FILTERED, MOST_SIMILAR_DISTORTION, VOLUME_PADDING } from '../math/bounds';
import { add4, lanesWhere, max4, min4, mul4, splat, sub4 } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, Core } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { PieceVisitor, trianglePiece } from './bounds';
import { gapsToBoxes, gapsToTriangles, hasBox, placeBox } from './convex-gaps';
import { cutoff } from './cutoff';
import { TIE_BREAK, TreeDistances } from './tree-distances';

/** A larger ball's own rounding blurs the tree's boxes. */
const LARGEST_TIGHT_BALL: f32 = 32;
const LARGEST_TIGHT_BOX: f32 = 512;

/** Within this share of the smaller shape, face axes bound a box's distance well enough. */
const SHORT_CUTOFF: f64 = 0.25;

/** A leaf under this share of the set's radius is told as well by its box as by its triangles. */
const SMALL_LEAF: f32 = 0.35;

const distances = Static.of<TreeDistances>();
const traversal = Traversal.reserve();
const posed = Static.of<PosedMesh>();
const piece = Static.of<Convex>();
const centre = Static.of<Vec3>();

/** The radius in tree space of a ball around the convex set; Infinity where float32 cannot cope. */
function placeBall(convex: Convex): f32 {
  posed.toTreeSpace(centre, convex.anchor);
  const magnitude = centre.taxicab();
  if (
    posed.distortion < MOST_SIMILAR_DISTORTION &&
    magnitude < LARGEST_FILTERED &&
    !distances.isFar
  ) {
    const radius = convex.reach / distances.unit;
    const rounding = <f64>VOLUME_PADDING + 4 * posed.distortion;
    return <f32>(radius + rounding * (1 + magnitude + radius) + posed.treeNoise);
  }
  centre.set(0, 0, 0);
  return Infinity;
}

@unmanaged
class ConvexTest {
  private fromCentre: v128;
  private convex: Convex;
  private radius: f32;
  private boxRounding: f32;
  private isBall: bool;
  private isBox: bool;
  private sifts: bool;

  set(convex: Convex): void {
    const radius = (this.radius = placeBall(convex));
    this.convex = convex;
    this.isBall = convex.core == Core.Point && radius < LARGEST_TIGHT_BALL;
    const isCapsule = convex.core == Core.Segment;
    this.isBox =
      (isCapsule || (convex.core == Core.Box && convex.rounding == 0)) &&
      radius < LARGEST_TIGHT_BOX;
    // Twice what the ball was grown by, since a sum of three half-edges rounds more than one radius.
    this.boxRounding = 2 * (radius - <f32>(convex.reach / distances.unit));
    this.boxRounding += <f32>((hasBox(convex) ? convex.rounding : convex.reach) / distances.unit);
    // A point is measured from a triangle about as quickly as it is sifted.
    this.sifts = convex.reach > 0 && radius < LARGEST_TIGHT_BOX;
    if (this.isBox || this.sifts) placeBox(posed, convex);
  }

  /** A bit for each of the leaf's triangles that may be within the cutoff. */
  nearTriangles(leaf: Leaf): i32 {
    const isSmall = leaf.reach < SMALL_LEAF * this.radius;
    if (!this.sifts || isSmall || cutoff.distance == Infinity) return leaf.occupied;
    const limit = distances.limit + this.boxRounding;
    return (
      leaf.occupied & ~lanesWhere(f32x4.gt(gapsToTriangles(leaf, centre, limit), splat(limit)))
    );
  }

  @inline
  lowerBounds(node: Node): v128 {
    const boxes = changetype<ObbNode>(node);
    this.fromCentre = boxes.distancesTo(centre);
    let bounds = max4(splat(0), sub4(this.fromCentre, splat(this.radius)));
    if (this.isBall) return bounds;
    const isShort = cutoff.distance <= SHORT_CUTOFF * min(this.convex.reach, posed.radius);
    // Among boxes that are wider than the set, its ball tells nearly as much.
    const isNarrow = f32x4.lt(min4(boxes.halfU, boxes.halfV), splat(this.radius));
    const isNear = f32x4.le(bounds, splat(distances.limit));
    if (this.sifts && isShort && !(node.occupied & lanesWhere(v128.and(isNarrow, isNear))))
      return bounds;
    if (this.isBox && (isShort || this.convex.rounding == 0)) {
      bounds = max4(bounds, sub4(gapsToBoxes(boxes, centre), splat(this.boxRounding)));
      if (isShort) return bounds;
    }
    const within = node.occupied & lanesWhere(f32x4.le(bounds, splat(distances.limit)));
    return distances.measure(bounds, posed, node, within, this.convex);
  }

  /** Among boxes that all touch the set, those nearest its middle are likeliest to hold a hit. */
  sortKeys(bounds: v128): v128 {
    return add4(bounds, mul4(this.fromCentre, splat(TIE_BREAK)));
  }
}

const test = Static.of<ConvexTest>();

export function forEachTriangleNear(
  mesh: PosedShape,
  meshIsA: bool,
  convex: Convex,
  visit: PieceVisitor,
): void {
  posed.place(mesh.mesh, mesh).invert();
  distances.set(posed, convex.anchor, convex.reach);
  test.set(convex);
  for (traversal.start(posed.tree.root); traversal.nearestLeaf(test, distances.limit);) {
    const leaf = traversal.leaf;
    for (let lanes = test.nearTriangles(leaf); lanes && !cutoff.isStopped; lanes &= lanes - 1) {
      trianglePiece(piece, mesh, leaf.triangles.get(ctz(lanes)));
      visit(meshIsA ? piece : convex, meshIsA ? convex : piece);
    }
  }
}
