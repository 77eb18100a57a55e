import { Convex } from '../../shapes/convex';
import { WORLD_ROUNDING } from '../../math/bounds';
import { Vec3 } from '../../math/vec3';
import { Static } from '../../memory/pointers';
import { PosedShape } from '../../shapes/posed-shape';
import { MESH_TIE, SAME_DEPTH } from './tolerances';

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

/** Bounds the numbers from which a shape's world coordinates are summed. */
function magnitudeOf(shape: PosedShape, radius: f64): f64 {
  const offCentre = shape.isMesh ? shape.stretch() * shape.mesh.centre.taxicab() : 0;
  return shape.translation.taxicab() + offCentre + (radius == Infinity ? 0 : radius);
}

/** The two whole shapes whose pieces are being gathered. It extends the move that B has been given. */
@unmanaged
class Scene extends Vec3 {
  a: PosedShape;
  b: PosedShape;
  margin: f64;
  /** How much depth counts against width in choosing a region's points. */
  depthWeight: f64;
  /** The smaller shape's radius. */
  size: f64;
  /** How far rounding can move a world point. */
  noise: f64;
  /** Lengths this close are equal. */
  slack: f64;
  isBSmaller: bool;

  get lift(): Vec3 {
    return this;
  }

  /** Depths this close do not decide between points. */
  get tie(): f64 {
    return MESH_TIE * this.size + this.slack;
  }

  start(a: PosedShape, b: PosedShape, margin: f64, depthWeight: f64): void {
    const radiusA = radiusOf(a);
    const radiusB = radiusOf(b);
    this.a = a;
    this.b = b;
    this.margin = margin;
    this.depthWeight = depthWeight;
    this.lift.set(0, 0, 0);
    this.isBSmaller = radiusB <= radiusA;
    this.size = min(radiusA, radiusB);
    if (this.size == Infinity) this.size = min(a.stretch(), b.stretch());
    this.noise = 4 * WORLD_ROUNDING * (magnitudeOf(a, radiusA) + magnitudeOf(b, radiusB));
    this.slack = SAME_DEPTH * this.size + this.noise;
  }

  /** The least depth along a normal that is within the margin, once B is put back. */
  leastDepth(normal: Vec3): f64 {
    return -this.margin - this.lift.dot(normal) - this.slack;
  }
}

export const scene = Static.of<Scene>();
