// Everything at or below y = 0.
import { Affine } from '../../math/affine';
import { Span } from './ray-span';
import { Vec3 } from '../../math/vec3';

/** Unit and outward, in the world. */
export function halfSpaceNormal(out: Vec3, pose: Affine): Vec3 {
  out.normalise(out.cross(pose.column(2), pose.column(0)));
  return out.scale(out, copysign(1.0, out.dot(pose.column(1))));
}

export function clipToHalfSpace(span: Span): void {
  span.clipToSlab(1, -Infinity, 0);
}
