// The triangles of a mesh that may be within the cutoff of a convex set, nearest first.
import { ObbNode } from '../bvh/nodes/obb-node';
import { PosedMesh } from '../bvh/posed-mesh';
import { Traversal } from '../bvh/traversal';
import { Node } from '../bvh/tree';
import { LARGEST_FILTERED, MOST_SIMILAR_DISTORTION, VOLUME_PADDING } from '../math/bounds';
import { abs4, add4, excess, lanesWhere, max4, mul4, splat, sub4, Vec3x4 } from '../math/simd';
import { Vec3 } from '../math/vec3';
import { Static } from '../memory/pointers';
import { Convex, Core } from '../shapes/convex';
import { PosedShape } from '../shapes/posed-shape';
import { PieceVisitor, trianglePiece } from './bounds';
import { cutoff } from './cutoff';
import { TIE_BREAK, TreeDistances } from './tree-distances';

/** A larger ball's own rounding blurs the tree's boxes. */
const LARGEST_TIGHT_BALL: f32 = 32;
const LARGEST_TIGHT_BOX: f32 = 512;

/** Within this share of the smaller shape, face axes bound a box's distance well enough. */
const SHORT_CUTOFF: f64 = 0.25;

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

/** A box's three half-edges in tree space, and their directions. A capsule's core has only one. */
const halfEdges = Static.of<Vec3x4>();
const headings = Static.of<Vec3x4>();
const offsets = Static.of<Vec3x4>();
const edge = Static.of<Vec3>();
const heading = Static.of<Vec3>();

function placeBox(box: Convex): void {
  for (let axis = 0; axis < 3; axis++) {
    posed.vectorToTreeSpace(edge, box.column(axis));
    headings.lane(axis).setFrom(heading.normalise(edge));
    halfEdges.lane(axis).setFrom(edge.scale(edge, f64(box.core == Core.Box || axis == 1)));
  }
}

function gapsAlong(x: v128, y: v128, z: v128, radii: v128): v128 {
  let reach = radii;
  for (let axis = 0; axis < 3; axis++) reach = add4(reach, abs4(halfEdges.lane(axis).dot(x, y, z)));
  return excess(offsets.dot(x, y, z), reach);
}

/** Lower bounds of the distances to the placed box, before rounding, along the axes of both. */
function gapsToBox(node: ObbNode): v128 {
  for (let axis = 0; axis < 3; axis++) {
    offsets.setRow(axis, sub4(node.centres.row(axis), splat(<f32>centre.get(axis))));
  }
  let widest = splat(0);
  for (let axis = 0; axis < 3; axis++) {
    const own = node.axes(axis);
    const x = headings.lane(axis).splatX;
    const y = headings.lane(axis).splatY;
    const z = headings.lane(axis).splatZ;
    widest = max4(widest, gapsAlong(own.x, own.y, own.z, node.halfExtents.row(axis)));
    widest = max4(widest, gapsAlong(x, y, z, node.radiiAlong(x, y, z)));
  }
  return widest;
}

@unmanaged
class ConvexTest {
  private fromCentre: v128;
  private convex: Convex;
  private radius: f32;
  private boxRounding: f32;
  private isBall: bool;
  private isBox: bool;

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
    if (isCapsule) this.boxRounding += <f32>(convex.rounding / distances.unit);
    if (this.isBox) placeBox(convex);
  }

  @inline
  lowerBounds(node: Node): v128 {
    const boxes = changetype<ObbNode>(node);
    this.fromCentre = boxes.distancesTo(centre);
    let bounds = max4(splat(0), sub4(this.fromCentre, splat(this.radius)));
    if (this.isBall) return bounds;
    const isShort = cutoff.distance <= SHORT_CUTOFF * min(this.convex.reach, posed.radius);
    if (this.isBox && (isShort || this.convex.rounding == 0)) {
      bounds = max4(bounds, sub4(gapsToBox(boxes), splat(this.boxRounding)));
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
    for (let lane = 0; lane < traversal.leaf.count && !cutoff.isStopped; lane++) {
      trianglePiece(piece, mesh, traversal.leaf.triangles.get(lane));
      visit(meshIsA ? piece : convex, meshIsA ? convex : piece);
    }
  }
}
