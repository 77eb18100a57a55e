import { FaceNormals } from './face-normals';
import { Primitive } from '../shape';
import { Span } from './ray-span';
import { clampWithin, Vec3 } from '../../math/vec3';

/** Bit i of a vertex's id is set on the negative side of axis i. */
export function boxSupportId(direction: Vec3): i32 {
  return i32(direction.x < 0) | (i32(direction.y < 0) << 1) | (i32(direction.z < 0) << 2);
}

export function boxVertex(out: Vec3, id: i32): Vec3 {
  return out.set(<f64>(1 - 2 * (id & 1)), <f64>(1 - (id & 2)), <f64>(1 - ((id & 4) >> 1)));
}

export function clipToBox(span: Span, box: Primitive): void {
  span.clipToSlab(1, -box.halfY, box.halfY);
  span.clipToSlab(0, -box.halfX, box.halfX);
  span.clipToSlab(2, -box.halfZ, box.halfZ);
}

export function clampToBox(p: Vec3, box: Primitive): Vec3 {
  return p.set(
    clampWithin(p.x, box.halfX),
    clampWithin(p.y, box.halfY),
    clampWithin(p.z, box.halfZ),
  );
}

export function listBoxNormals(out: FaceNormals): void {
  out.appendFlatsAcross(1);
  out.appendFlatsAcross(0);
  out.appendFlatsAcross(2);
}
