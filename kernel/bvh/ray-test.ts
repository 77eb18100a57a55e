import { lanesWhere, splat } from '../math/simd';
import { entryTimesOf } from './nodes/dispatch';
import { Node } from './tree';
import { TreeRay } from './tree-ray';

/** The node test of a ray that wants every leaf on its way, in any hierarchy. */
@unmanaged
export class RayTest extends TreeRay {
  overlaps(node: Node): i32 {
    return lanesWhere(f32x4.lt(entryTimesOf(this.kind, node, this), splat(Infinity)));
  }
}
