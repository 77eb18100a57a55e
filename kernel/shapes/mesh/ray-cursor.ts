// Hands out every triangle of a mesh that a ray may touch, a leaf at a time, the nearer boxes first.
import { Leaf } from '../../bvh/leaf';
import { PosedMesh } from '../../bvh/posed-mesh';
import { RAY_TIME_PADDING } from '../../math/bounds';
import { Ray } from '../ray';
import { RAY_SEARCH_BYTES, RaySearch } from './ray-search';

@unmanaged
export class RayCursor {
  private search: RaySearch;
  /** The leaf that the last step reached. */
  leaf: Leaf;
  /** How many leaves it has opened since it started. */
  steps: i32;
  private turn: i32;

  /** Room for one. Inlining gives each call site its own. */
  @inline
  static reserve(): RayCursor {
    const cursor = changetype<RayCursor>(memory.data(<i32>offsetof<RayCursor>(), 16));
    cursor.search = changetype<RaySearch>(memory.data(RAY_SEARCH_BYTES, 16));
    return cursor;
  }

  /**
   * False when the ray surely misses. It reaches `radius` to each side, in the mesh's own units. A
   * `facing` of 1 wants only fronts, -1 only backs, and 0 both. The pose has been inverted.
   */
  start(posed: PosedMesh, ray: Ray, radius: f64, facing: i32): bool {
    const search = this.search;
    this.steps = 0;
    const reach = radius * posed.mesh.perUnit * RAY_TIME_PADDING;
    if (!search.aim(posed, ray.origin, ray.direction, reach)) return false;
    search.sheared.aim(search);
    this.turn = facing * search.sheared.frontTurn(search);
    search.stack.start(posed.tree.root);
    search.maxTime = f32.MAX_VALUE;
    return true;
  }

  /** Leaves out what lies past this distance. */
  shorten(ray: Ray, limit: f64): void {
    this.search.shorten(ray, limit);
    this.search.stack.dropAfter(this.search.maxTime);
  }

  /** A bit for each triangle of the next leaf that the ray may touch; 0 when there are no more. */
  next(): i32 {
    const search = this.search;
    while (search.stack.descend(search, search.maxTime)) {
      this.steps++;
      this.leaf = search.stack.popLeaf();
      const lanes = search.sheared.mayHit(this.leaf, this.turn);
      if (lanes != 0) return lanes;
    }
    return 0;
  }
}
