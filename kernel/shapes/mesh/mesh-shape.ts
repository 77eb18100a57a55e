import { Mesh } from '../../bvh/mesh';
import { ShapeKind } from '../shape';

/** A mesh as a Shape, whose kind is in its tag. */
@unmanaged
export class MeshShape extends Mesh {
  /** Call it whenever the vertices have changed. */
  reset(): void {
    this.tag = ShapeKind.Mesh;
    this.measure();
  }
}
