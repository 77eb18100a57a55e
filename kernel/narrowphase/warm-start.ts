import { Vec3 } from '../math/vec3';
import { structAt, Values } from '../memory/pointers';

/**
 * What a PairCache carries from one query to the next: the last normal, which this extends, and
 * the last closest features. It may come from any other pair, so nothing in it is trusted.
 */
@unmanaged
export class WarmStart extends Vec3 {
  featureCount: i32;
  private vertexA0: i32;
  private vertexB0: i32;
  private vertexA1: i32;
  private vertexB1: i32;
  private vertexA2: i32;
  private vertexB2: i32;
  /** Of two meshes, the last nearest triangles. */
  triangleA: i32;
  triangleB: i32;
  /** Of two meshes, where they last crossed: see kernel/midphase/mesh-mesh/last-hit.ts. */
  hitNodeA: usize;
  hitNodeB: usize;

  /** A's vertex, then B's, for each feature. */
  get vertices(): Values<i32> {
    return structAt<Values<i32>, WarmStart>(this, offsetof<WarmStart>('vertexA0'));
  }
}
