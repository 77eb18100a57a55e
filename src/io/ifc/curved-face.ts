import type { Vec3 } from '../../math/vectors.js';
import { Unreadable } from './instance.js';
import type { Surface } from './surfaces.js';
import type { Tessellation } from './tessellation.js';

export function tessellateFace(..._face: [Surface, Vec3[][], boolean, Tessellation]): Vec3[] {
  throw new Unreadable('the curved faces of a B-rep are not supported');
}
