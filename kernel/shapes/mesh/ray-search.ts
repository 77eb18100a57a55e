// One ray's search for the first triangle of a mesh, in steps that its caller puts in order.
import { Leaf, NO_TRIANGLE } from '../../bvh/leaf';
import { PosedMesh } from '../../bvh/posed-mesh';
import { RAY_STACK_BYTES, RayStack } from '../../bvh/ray-stack';
import { TreeRay } from '../../bvh/tree-ray';
import { RATIO_ACCURACY } from '../../math/tolerances';
import { Triangle } from '../../math/triangle';
import { lesser } from '../../math/vec3';
import { Static, structAt } from '../../memory/pointers';
import { Ray } from '../ray';
import { ShearedRay } from './ray-filter';
import { Crossing, lineCrossing, timeToTriangle } from './triangle-ray';

/** Where a ray meets one triangle edge-on and pierces another, the second has the better normal. */
const EDGE_ON_HANDICAP: f64 = 1 + 4 * RATIO_ACCURACY;

const corners = Static.of<Triangle>();

const SHEARED_AT = (<i32>offsetof<RaySearch>() + 15) & ~15;
const STACK_AT = (SHEARED_AT + <i32>offsetof<ShearedRay>() + 15) & ~15;
export const RAY_SEARCH_BYTES = (STACK_AT + RAY_STACK_BYTES + 15) & ~15;

/** A ShearedRay and a RayStack follow it. */
@unmanaged
export class RaySearch extends TreeRay {
  /** Of the best hit so far; Infinity until there is one. */
  distance: f64;
  /** Ties go to the lower index, so that every tree and every order gives the same answer. */
  private rank: f64;
  triangle: i32;
  crossing: Crossing;
  /** A volume that the ray enters later than this holds nothing better. */
  maxTime: f32;

  get sheared(): ShearedRay {
    return structAt<ShearedRay, RaySearch>(this, SHEARED_AT);
  }

  get stack(): RayStack {
    return structAt<RayStack, RaySearch>(this, STACK_AT);
  }

  /** False when the ray surely misses. The pose has been inverted. */
  begin(posed: PosedMesh, ray: Ray, limit: f64): bool {
    this.triangle = NO_TRIANGLE;
    this.distance = this.rank = Infinity;
    if (!this.aim(posed, ray.origin, ray.direction)) return false;
    this.sheared.aim(this);
    this.shorten(ray, limit);
    this.stack.start(posed.tree.root);
    return true;
  }

  /** Tests these lanes of a leaf exactly, and drops the waiting branches that a hit hides. */
  confirm(posed: PosedMesh, leaf: Leaf, lanes: i32, ray: Ray, limit: f64): void {
    for (; lanes != 0; lanes &= lanes - 1) {
      const index = leaf.triangles.get(ctz(lanes));
      const crossing = lineCrossing(posed.worldTriangle(corners, index), ray);
      if (crossing == Crossing.Miss) continue;
      const distance = timeToTriangle(corners, ray, crossing) * ray.speed;
      if (distance < 0 || distance > limit) continue;
      const isEdgeOn = crossing == Crossing.EdgeOn;
      const rank = isEdgeOn ? distance * EDGE_ON_HANDICAP + f64.MIN_VALUE : distance;
      if (rank > this.rank || (rank == this.rank && index > this.triangle)) continue;
      this.triangle = index;
      this.crossing = crossing;
      this.distance = distance;
      this.rank = rank;
    }
    this.shorten(ray, lesser(this.rank, limit));
    this.stack.dropAfter(this.maxTime);
  }

  /** A distance may be a little short of the true one, by which the boxes are placed. */
  shorten(ray: Ray, distance: f64): void {
    this.maxTime = this.timeOf(distance * (EDGE_ON_HANDICAP / ray.speed));
  }
}
