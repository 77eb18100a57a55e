// Distances between the world's float64 and a traversal's float32, rounded to the safe side.
import { PosedMesh } from '../bvh/posed-mesh';
import { greater, lesser, Vec3 } from '../math/vec3';
import { cutoff } from './cutoff';
import { DISTANCE_ROUNDING } from '../math/bounds';
import { addressOf, Static, Values } from '../memory/pointers';
import { Node } from '../bvh/tree';
import { Convex } from '../shapes/convex';
import { leastGap } from '../narrowphase/separation';
import { branchBound } from './bounds';

/** From this many of their own radii apart, float32 cannot tell two shapes' parts apart well. */
const FAR: f64 = 32;

/** Boxes are ordered by their gap plus this share of their centres' distance, which breaks ties. */
export const TIE_BREAK: f32 = 0.1;

const box = Static.of<Convex>();
const gaps = changetype<Values<f32>>(memory.data(16, 16));

@unmanaged
export class TreeDistances {
  /** The world length of the mesh's tree unit. */
  unit: f64;
  /** For shapes that are far apart, a distance that they surely exceed, and that is left out. */
  private base: f64;

  /** Whether bounds must be found in float64, in the world. */
  get isFar(): bool {
    return this.base > 0;
  }

  /** The cutoff: finite, so that it rules out a bound of Infinity, and negative once stopped. */
  get limit(): f32 {
    if (cutoff.isStopped) return -1;
    const scaled = ((cutoff.distance - this.base) / this.unit) * (1 + DISTANCE_ROUNDING);
    return <f32>lesser(scaled, <f64>f32.MAX_VALUE);
  }

  set(mesh: PosedMesh, otherCentre: Vec3, otherRadius: f64): void {
    this.unit = mesh.stretch * mesh.mesh.unit;
    const radii = mesh.radius + otherRadius;
    const distance = mesh.centre.distanceTo(otherCentre) * (1 - 16 * f64.EPSILON);
    this.base = distance > FAR * radii ? distance - radii : 0;
  }

  /** Replaces these lanes' bounds with their boxes' distances from a convex set, found in the world. */
  measure(bounds: v128, posed: PosedMesh, node: Node, lanes: i32, convex: Convex): v128 {
    v128.store(addressOf(gaps), bounds);
    for (; lanes != 0; lanes &= lanes - 1) {
      branchBound(box, posed, node.branch(ctz(lanes)));
      gaps.set(ctz(lanes), this.fromWorld(leastGap(box, convex, cutoff.distance)));
    }
    return v128.load(addressOf(gaps));
  }

  /** A lower bound in these units. Infinity, for a pruned pair, stays. */
  private fromWorld(gap: f64): f32 {
    if (gap == Infinity) return Infinity;
    const scaled = (greater(gap - this.base, 0) / this.unit) * (1 - DISTANCE_ROUNDING);
    return <f32>lesser(scaled, <f64>f32.MAX_VALUE);
  }
}
