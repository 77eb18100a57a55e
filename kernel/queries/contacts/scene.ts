// The two shapes whose contacts are being found, and the lengths that follow from them.
import { Convex } from '../../shapes/convex';
import { WORLD_ROUNDING } from '../../math/bounds';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { MESH_TIE, SAME_DEPTH, SEAM, WIDEST_SEAM } from './tolerances';

const bound = Static.of<Convex>();
const root = Static.of<PosedShape>();

/** Infinity for a shape without bounds. */
export function radiusOf(shape: PosedShape): f64 {
  if (shape.isMesh) return shape.stretch() * shape.mesh.radius;
  if (!shape.isCompound) return bound.setShape(shape).reach;
  const node = shape.compound.nodes.at(0);
  return node.isUnbounded ? Infinity : radiusOf(root.placeNode(shape, node));
}

/** A point well within the hull of a bounded shape. It lasts until the next call. */
export function findMiddle(shape: PosedShape): Vec3 {
  if (shape.isMesh) return shape.mapPoint(bound.anchor, shape.mesh.centre);
  if (!shape.isCompound) return bound.setShape(shape).anchor;
  return findMiddle(root.placeNode(shape, shape.compound.nodes.at(0)));
}

/** Bounds the shape's own coordinates, in world units. */
function extentOf(shape: PosedShape, radius: f64): f64 {
  const offCentre = shape.isMesh ? shape.stretch() * shape.mesh.centre.taxicab() : 0;
  return offCentre + (radius == Infinity ? 0 : radius);
}

/** It extends the move that B has been given to part the shapes, if any. */
@unmanaged
class Scene extends Vec3 {
  a: PosedShape;
  b: PosedShape;
  /** The children whose pieces are being visited. */
  childA: PosedShape;
  childB: PosedShape;
  margin: f64;
  /** Deeper overlaps are not looked for. */
  depthLimit: f64;
  /** How much depth counts against width in choosing a region's points. */
  depthWeight: f64;
  /** In grains: how far past their nearest points two meshes are searched, within the margin. */
  band: f64;
  /** The smaller shape's radius. */
  size: f64;
  /** How far rounding can move a world point. */
  noise: f64;
  /** Lengths this close are equal. */
  slack: f64;
  /** Depths this close do not decide between points. */
  tie: f64;
  /** The widest gap across which the pieces of each shape are joined. */
  seamA: f64;
  seamB: f64;
  isBSmaller: bool;
  /** Whether two half-spaces overlap without end. */
  isEndless: bool;
  /** Whether a pair of pieces that overlap past the limit ends the gathering, and whether one has. */
  canDeepen: bool;
  isTooShallow: bool;

  get lift(): Vec3 {
    return this;
  }

  /** Pieces that are further apart are not within the margin, once B is put back. */
  get widestGap(): f64 {
    return this.margin + this.lift.length() + this.slack;
  }

  start(a: PosedShape, b: PosedShape, margin: f64, depthWeight: f64, band: f64): void {
    this.band = band;
    const radiusA = radiusOf(a);
    const radiusB = radiusOf(b);
    this.a = a;
    this.b = b;
    this.margin = margin;
    this.depthWeight = depthWeight;
    this.lift.set(0, 0, 0);
    this.isEndless = false;
    this.isBSmaller = radiusB <= radiusA;
    this.size = min(radiusA, radiusB);
    if (this.size == Infinity) this.size = min(a.stretch(), b.stretch());
    const extentA = extentOf(a, radiusA);
    const extentB = extentOf(b, radiusB);
    const magnitude = a.translation.taxicab() + b.translation.taxicab() + extentA + extentB;
    this.noise = 4 * WORLD_ROUNDING * magnitude;
    this.slack = SAME_DEPTH * this.size + this.noise;
    this.tie = MESH_TIE * this.size + this.slack;
    this.seamA = min(SEAM * extentA, WIDEST_SEAM * this.size) + this.tie;
    this.seamB = min(SEAM * extentB, WIDEST_SEAM * this.size) + this.tie;
  }

  admits(depth: f64, normal: Vec3): bool {
    return depth <= this.depthLimit && depth >= this.leastDepth(normal);
  }

  /** The least depth along a normal that is within the margin, once B is put back. */
  leastDepth(normal: Vec3): f64 {
    return -this.margin - this.lift.dot(normal) - this.slack;
  }
}

export const scene = Static.of<Scene>();
