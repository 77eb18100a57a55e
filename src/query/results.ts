import { badOption } from '../math/options.js';
import type { Vec3 } from '../math/vectors.js';

/** Starting from a fraction makes an engine store the fields as unboxed numbers. */
export function newVec3(): Vec3 {
  return { x: 0.5, y: 0.5, z: 0.5 };
}

export function setVec3(out: Vec3, x: number, y: number, z: number): void {
  out.x = x;
  out.y = y;
  out.z = z;
}

/**
 * Checks that an earlier result can be written to: `rewrite` stores one of its numbers again, and one
 * of each of its vectors. That is several times quicker than asking whether an object is frozen, or
 * than finding the fields by their keys.
 */
export function checkResult<T extends object>(out: T, rewrite: (out: T) => void): T {
  try {
    rewrite(out);
    return out;
  } catch {
    throw badOption('out', out, 'an earlier result of the same query that is not frozen');
  }
}
