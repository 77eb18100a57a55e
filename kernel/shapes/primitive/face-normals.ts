import { Affine } from '../../math/affine';
import { normalFromInside, setQuadric } from '../../math/quadric';
import { Vec3 } from '../../math/vec3';
import { structsAfter } from '../../memory/pointers';

/** A box has the most. */
const MOST_NORMALS = 6;

export const NORMALS_BYTES = <i32>(offsetof<FaceNormals>() + MOST_NORMALS * offsetof<Vec3>());

/** For a point inside a posed primitive, the world normals of the faces that may be nearest. They follow it. */
@unmanaged
export class FaceNormals {
  pose: Affine;
  inverse: Affine;
  /** From the primitive's centre to the point, in the world. */
  offset: Vec3;
  count: i32;

  at(index: i32): Vec3 {
    return structsAfter<Vec3, FaceNormals>(this).at(index);
  }

  append(): Vec3 {
    return this.at(this.count++);
  }

  appendFlatsAcross(axis: i32): void {
    const normal = this.append().set(0, 0, 0);
    normal.setAxis(axis, 1);
    this.append().scale(normal.normalise(this.inverse.pullBack(normal, normal)), -1);
  }

  /** Of a tube about the y axis (`weightY` 0) or a ball (1). */
  appendRound(weightY: f64, radius: f64): void {
    setQuadric(this.inverse, weightY, radius);
    normalFromInside(this.append(), this.offset);
  }
}
